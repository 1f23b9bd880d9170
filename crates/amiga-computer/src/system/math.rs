//! The six libraries of floating-point arithmetic, with which demos work out their tables.
//!
//! They have the same functions for three formats. All is computed in double precision and then
//! rounded, so the last bit can differ from Kickstart's.

use std::cmp::Ordering;

use super::{Reply, System, rom};

const N: u16 = 0x08;
const Z: u16 = 0x04;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    /// Motorola's fast floating point: 24 bits of fraction, a sign, and an exponent plus 64.
    Fast,
    Single,
    /// In two registers.
    Double,
}

impl System {
    pub(super) fn math(&mut self, function: &str) -> Option<Reply> {
        let prefixes =
            [("SP", Format::Fast), ("IEEESP", Format::Single), ("IEEEDP", Format::Double)];
        let (name, format) = prefixes
            .into_iter()
            .find_map(|(prefix, it)| Some((function.strip_prefix(prefix)?, it)))?;
        let [x, y] = [0, 1].map(|argument| self.float(format, argument));
        let result = match name {
            "Fix" => return Some((x as i32 as u32).into()),
            "Tieee" => return Some((x as f32).to_bits().into()),
            // The flags compare d0 with d1, and the result of the fast format is the other way round.
            "Cmp" if format == Format::Fast => {
                self.set_d(0, order(y, x) as u32);
                return Some(self.return_with_flags(order(x, y)));
            }
            "Cmp" => return Some((order(x, y) as u32).into()),
            "Tst" => {
                return Some(
                    (order(if format == Format::Fast { y } else { x }, 0.0) as u32).into(),
                );
            }
            "Div" if y == 0.0 && format == Format::Fast => {
                return Some(Reply::Stop("division by zero in SPDiv".into()));
            }
            "Flt" => f64::from(self.d(0) as i32),
            "Fieee" => f32::from_bits(self.d(0)).into(),
            "Sincos" => {
                let place = if format == Format::Fast { self.d(1) } else { self.a(0) };
                self.set_longs(place & super::access::ADDRESS_MASK, &encode(format, libm::cos(x)));
                libm::sin(x)
            }
            _ => calculate(name, x, y)?,
        };
        encode(format, result).into_iter().enumerate().for_each(|(it, long)| self.set_d(it, long));
        Some(self.return_with_flags(order(self.float(format, 0), 0.0)))
    }

    fn float(&self, format: Format, argument: usize) -> f64 {
        match (format, self.d(argument)) {
            (Format::Fast, bits) => {
                let size = libm::ldexp((bits >> 8).into(), (bits & 0x7f) as i32 - 64 - 24);
                if bits & 0x80 != 0 { -size } else { size }
            }
            (Format::Single, bits) => f32::from_bits(bits).into(),
            (Format::Double, _) => f64::from_bits(
                u64::from(self.d(2 * argument)) << 32 | u64::from(self.d(2 * argument + 1)),
            ),
        }
    }

    fn return_with_flags(&mut self, order: Ordering) -> Reply {
        let flags = [N, Z, 0][(order as i32 + 1) as usize];
        let sr = self.hardware.core.get_sr();
        self.hardware.core.set_sr(sr & 0xff00 | flags);
        Reply::Jump(rom::address("just_return"))
    }
}

fn order(x: f64, y: f64) -> Ordering {
    x.partial_cmp(&y).unwrap_or(Ordering::Equal)
}

fn calculate(name: &str, x: f64, y: f64) -> Option<f64> {
    Some(match name {
        "Abs" => x.abs(),
        "Neg" => -x,
        "Add" => x + y,
        "Sub" => x - y,
        "Mul" => x * y,
        "Div" => x / y,
        "Floor" => x.floor(),
        "Ceil" => x.ceil(),
        "Sqrt" => x.sqrt(),
        "Sin" => libm::sin(x),
        "Cos" => libm::cos(x),
        "Tan" => libm::tan(x),
        "Asin" => libm::asin(x),
        "Acos" => libm::acos(x),
        "Atan" => libm::atan(x),
        "Sinh" => libm::sinh(x),
        "Cosh" => libm::cosh(x),
        "Tanh" => libm::tanh(x),
        "Exp" => libm::exp(x),
        "Log" => libm::log(x),
        "Log10" => libm::log10(x),
        "Pow" => libm::pow(x, y),
        _ => return None,
    })
}

fn encode(format: Format, value: f64) -> Vec<u32> {
    // The bits of a NaN depend on the computer that made it.
    let value = if value.is_nan() { f64::NAN } else { value };
    match format {
        Format::Single => vec![(value as f32).to_bits()],
        Format::Double => vec![(value.to_bits() >> 32) as u32, value.to_bits() as u32],
        Format::Fast => {
            // A single has as many bits of fraction, with the first left out.
            let bits = (value as f32).to_bits();
            let sign = bits >> 31 << 7;
            vec![match (bits >> 23 & 0xff) as i32 - 126 + 64 {
                _ if value.is_nan() => 0,
                ..1 => 0,
                128.. => 0xffff_ff7f | sign,
                exponent => 1 << 31 | bits << 8 | sign | exponent as u32,
            }]
        }
    }
}
