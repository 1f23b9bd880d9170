//! The arithmetic of utility.library, which C compilers call on a 68000.

use super::{Reply, System};

impl System {
    pub(super) fn utility(&mut self, function: &str) -> Option<Reply> {
        let (left, right) = (self.d(0), self.d(1));
        let (signed_left, signed_right) = (left as i32, right as i32);
        let (d0, d1) = match function {
            "SMult32" | "UMult32" => (left.wrapping_mul(right), right),
            "SDivMod32" | "UDivMod32" if right == 0 => {
                return Some(Reply::Stop("it divided by zero".into()));
            }
            "SDivMod32" => (
                signed_left.wrapping_div(signed_right) as u32,
                signed_left.wrapping_rem(signed_right) as u32,
            ),
            "UDivMod32" => (left / right, left % right),
            _ => return None,
        };
        self.set_d(1, d1);
        Some(d0.into())
    }
}
