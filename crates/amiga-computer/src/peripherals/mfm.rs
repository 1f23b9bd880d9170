//! A track as the head reads it: AmigaDOS sectors in MFM.
//!
//! ```text
//! sector: 0000 | 4489 4489 | ff, track, sector, sectors to the gap | label | two checksums | data
//! ```
//!
//! Each field is stored as its odd bits and then its even bits. That leaves room before every data
//! bit for a clock bit, which is 1 between two zeros.

use crate::formats::{SECTOR_BYTES, SECTORS};

/// One turn of the disk, at 300 turns a minute.
pub(super) const TRACK_WORDS: usize = 6334;
/// It lacks a clock bit, so no data can look like it.
const SYNC: u16 = 0x4489;
const DATA_BITS: u16 = 0x5555;

/// `bytes` are the track's sectors, in order.
pub(super) fn encode(track: u8, bytes: &[u8]) -> Vec<u16> {
    let mut words = Vec::with_capacity(TRACK_WORDS);
    for (data, sector) in bytes.chunks(SECTOR_BYTES).zip(0..) {
        let header = [split(&[0xff, track, sector, SECTORS as u8 - sector]), split(&[0; 16])];
        let (header, data) = (header.concat(), split(data));
        append(&mut words, &[0, 0]);
        words.extend([SYNC, SYNC]);
        for field in [&header, &checksum(&header), &checksum(&data), &data] {
            append(&mut words, field);
        }
    }
    let gap = vec![0; TRACK_WORDS - words.len()];
    append(&mut words, &gap);
    words
}

/// The odd bits of all the bytes, and then the even bits.
fn split(bytes: &[u8]) -> Vec<u16> {
    let words = || bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair));
    words().map(|word| word >> 1).chain(words()).map(|word| word & DATA_BITS).collect()
}

/// The exclusive or of a split field's longs, split in its turn.
fn checksum(field: &[u16]) -> Vec<u16> {
    let half = |first| field.iter().skip(first).step_by(2).fold(0, |sum, word| sum ^ word);
    vec![0, 0, half(0), half(1)]
}

/// Adds the clock bits.
fn append(words: &mut Vec<u16>, field: &[u16]) {
    for &data in field {
        let before = words.last().copied().unwrap_or(0);
        let beside_a_one = data << 1 | data >> 1 | before << 15;
        words.push(data | !beside_a_one & !DATA_BITS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sector_starts_as_on_a_real_disk() {
        let words = encode(0, &[0; SECTORS * SECTOR_BYTES]);
        // ff 00 00 0b has the odd bits 55 00 00 05 and the even bits 55 00 00 01.
        assert_eq!(words[..8], [0xaaaa, 0xaaaa, 0x4489, 0x4489, 0x552a, 0xaaa5, 0x552a, 0xaaa9]);
        assert_eq!(words[544..548], [0xaaaa, 0xaaaa, 0x4489, 0x4489]);
    }

    #[test]
    fn ones_are_kept_apart_by_one_to_three_zeros() {
        let bytes: Vec<u8> = (0..SECTORS * SECTOR_BYTES).map(|at| (at * at / 7) as u8).collect();
        let bits: String = encode(159, &bytes).iter().map(|word| format!("{word:016b}")).collect();
        assert!(!bits.contains("11") && !bits.contains("0000"));
    }
}
