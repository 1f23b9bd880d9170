//! An `.adf` file: the sectors of a double-density disk, in order.

use std::sync::Arc;

pub(crate) const SECTOR_BYTES: usize = 512;
pub(crate) const SECTORS: usize = 11;
/// A disk is meant to have 80, but the head goes a little further.
pub(crate) const CYLINDERS: usize = 84;
pub(crate) const BOOT_BLOCK_BYTES: usize = 2 * SECTOR_BYTES;

const TRACK_BYTES: usize = SECTORS * SECTOR_BYTES;
const MOST_BYTES: usize = CYLINDERS * 2 * TRACK_BYTES;

#[derive(Clone)]
pub(crate) struct Disk(Arc<[u8]>);

impl Disk {
    /// The size of an image with 80 cylinders.
    pub const USUAL_BYTES: usize = 80 * 2 * TRACK_BYTES;

    /// Sectors that the image lacks are zeros.
    pub fn new(mut image: Vec<u8>) -> Result<Self, String> {
        if image.len() > MOST_BYTES {
            return Err(format!(
                "it is too large for the drive, which takes double-density disks: an image has \
                 {} bytes, or up to {MOST_BYTES}",
                Self::USUAL_BYTES
            ));
        }
        image.resize(MOST_BYTES, 0);
        Ok(Disk(image.into()))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn track(&self, number: u8) -> &[u8] {
        &self.0[usize::from(number) * TRACK_BYTES..][..TRACK_BYTES]
    }

    pub fn cylinder_of(offset: usize) -> u8 {
        (offset / (2 * TRACK_BYTES)).min(CYLINDERS - 1) as u8
    }

    /// The checksum that the boot block has, and the one with which an Amiga would run it: its
    /// longs must add up, with their carries, to all ones.
    pub fn boot_checksums(&self) -> (u32, u32) {
        let longs = self.0[..BOOT_BLOCK_BYTES].as_chunks().0;
        let others = longs[..1].iter().chain(&longs[2..]);
        let sum = others.fold(0_u32, |sum, &long| {
            let (sum, carry) = sum.overflowing_add(u32::from_be_bytes(long));
            sum + u32::from(carry)
        });
        (u32::from_be_bytes(longs[1]), !sum)
    }
}
