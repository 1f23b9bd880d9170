//! The address map, and the memory that is not chip RAM.
//!
//! | addresses | what |
//! | --- | --- |
//! | `000000` to `1fffff` | chip RAM, of which 512 KiB repeat |
//! | `200000` to `9fffff` | fast RAM, as much as is fitted |
//! | `a00000` to `bfffff` | the CIAs |
//! | `c00000` to `c7ffff` | slow RAM, on the A500 |
//! | `dff000` | the chips' registers, which repeat from `c00000` where there is nothing else |
//! | `f80000` to `ffffff` | ROM |

use std::ops::Range;
use std::sync::Arc;

/// Both CPUs have 24 address lines.
pub(super) const ADDRESS_MASK: u32 = 0xff_ffff;

const FAST_START: u32 = 0x20_0000;
const MOST_FAST_KIB: u32 = 8192;
const SLOW_START: u32 = 0xc0_0000;
const SLOW_BYTES: usize = 0x8_0000;
pub(super) const ROM_START: u32 = 0xf8_0000;

/// What answers at an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Chip,
    /// Out of DMA's reach, but on its bus.
    Slow,
    Registers,
    Cia,
    Fast,
    Rom,
    Nothing,
}

impl Region {
    /// Whether it is on the chips' bus.
    #[inline(always)]
    pub fn is_shared(self) -> bool {
        matches!(self, Region::Chip | Region::Slow | Region::Registers)
    }
}

#[derive(Clone)]
pub(super) struct Memory {
    fast: Vec<u8>,
    slow: Vec<u8>,
    rom: Arc<[u8]>,
}

impl Memory {
    pub fn new(has_slow_ram: bool, fast_kib: u32, rom: Arc<[u8]>) -> Self {
        let fast = vec![0; fast_kib.min(MOST_FAST_KIB) as usize * 1024];
        Memory { fast, slow: vec![0; if has_slow_ram { SLOW_BYTES } else { 0 }], rom }
    }

    pub fn fast_ram(&self) -> Range<u32> {
        FAST_START..FAST_START + self.fast.len() as u32
    }

    pub fn slow_ram(&self) -> Range<u32> {
        SLOW_START..SLOW_START + self.slow.len() as u32
    }

    #[inline(always)]
    pub fn region(&self, address: u32) -> Region {
        match address {
            ..FAST_START => Region::Chip,
            _ if self.fast_ram().contains(&address) => Region::Fast,
            _ if self.slow_ram().contains(&address) => Region::Slow,
            0xdf_0000..0xe0_0000 | SLOW_START..0xd8_0000 => Region::Registers,
            0xa0_0000..SLOW_START => Region::Cia,
            ROM_START.. => Region::Rom,
            _ => Region::Nothing,
        }
    }

    /// The bytes from `address` to the end of its region, if that is fast RAM, slow RAM or ROM.
    #[inline(always)]
    pub fn bytes(&self, region: Region, address: u32) -> &[u8] {
        match region {
            Region::Fast => &self.fast[(address - FAST_START) as usize..],
            Region::Slow => &self.slow[(address - SLOW_START) as usize..],
            Region::Rom => self.rom.get((address - ROM_START) as usize..).unwrap_or_default(),
            _ => &[],
        }
    }

    /// The same for fast and slow RAM.
    #[inline(always)]
    pub fn bytes_mut(&mut self, region: Region, address: u32) -> &mut [u8] {
        match region {
            Region::Fast => &mut self.fast[(address - FAST_START) as usize..],
            Region::Slow => &mut self.slow[(address - SLOW_START) as usize..],
            _ => &mut [],
        }
    }
}
