//! Nico François's PowerPacker, in which ProTracker can save a module.
//!
//! ```text
//! 4  "PP20"
//! 4  the bits in a distance, for repeats of 2, 3, 4 and more bytes
//! .  new bytes and repeats in turn, as bits that are read from the end
//! 4  the unpacked length in 24 bits, and how many bits to skip first
//! ```
//!
//! The file comes out from its end too, so that it could be unpacked in place.

pub(super) const MARK: &[u8] = b"PP20";
/// A long repeat may have a distance of this many bits instead.
const NEAR_BITS: u8 = 7;

pub(super) fn unpack(file: &[u8]) -> Option<Vec<u8>> {
    let (distance_bits, rest) = file.strip_prefix(MARK)?.split_first_chunk::<4>()?;
    let (packed, &[high, middle, low, skipped]) = rest.split_last_chunk()?;
    let length = u32::from_be_bytes([0, high, middle, low]) as usize;
    let mut bits =
        Bits(packed.iter().rev().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1)));
    bits.number(skipped)?;

    let mut bytes = Vec::new();
    while bytes.len() < length {
        if bits.number(1)? == 0 {
            for _ in 0..=bits.sum(2)? {
                bytes.push(bits.number(8)? as u8);
            }
            if bytes.len() >= length {
                break;
            }
        }
        let kind = bits.number(2)?;
        let is_long = kind == 3;
        let is_near = is_long && bits.number(1)? == 0;
        let distance = bits.number(if is_near { NEAR_BITS } else { distance_bits[kind] })?;
        let count = 2 + kind + if is_long { bits.sum(3)? } else { 0 };
        let from = bytes.len().checked_sub(distance)?.checked_sub(1)?;
        (from..).take(count.min(length - bytes.len())).for_each(|at| bytes.push(bytes[at]));
    }
    bytes.reverse();
    (bytes.len() == length).then_some(bytes)
}

struct Bits<I>(I);

impl<I: Iterator<Item = u8>> Bits<I> {
    fn number(&mut self, width: u8) -> Option<usize> {
        (0..width).try_fold(0, |number, _| Some(number << 1 | usize::from(self.0.next()?)))
    }

    /// Adds up numbers until one is not the highest of its width.
    fn sum(&mut self, width: u8) -> Option<usize> {
        let mut sum = 0;
        loop {
            let number = self.number(width)?;
            sum += number;
            if number != (1 << width) - 1 {
                return Some(sum);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::unpack;

    #[test]
    fn new_bytes_and_each_kind_of_repeat_come_out_backwards() {
        let bits = concat!(
            "11111",                                       // skipped
            "0 11 00 01100100 01100011 01100010 01100001", // d c b a
            "00 11",                                       // 2 bytes from 4 back
            "1 11 0 0000000 111 001",                      // 5 + 8 bytes from 1 back
            "1 01 001",                                    // 3 bytes from 2 back
            "1 11 1 10101 000",                            // 5 bytes from 22 back
            "0 00 01111010",                               // z
        );
        let bits: Vec<u8> = bits.bytes().filter(|&bit| bit != b' ').map(|bit| bit & 1).collect();
        let byte = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        let packed: Vec<u8> = bits.chunks(8).rev().map(byte).collect();
        let file = [b"PP20\x02\x03\x04\x05", &packed[..], &[0, 0, 28, 5]].concat();
        let expected = format!("zdabcd{}dabcd", "c".repeat(17));
        assert_eq!(unpack(&file), Some(expected.into()));
        assert_eq!(unpack(&[&file[..8], &file[9..]].concat()), None);
    }
}
