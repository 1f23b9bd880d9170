//! graphics.library and intuition.library, as far as it takes to get them out of the way.
//!
//! As under Kickstart, the copper starts each frame in `copinit`, which jumps to the second list.
//! That is whichever `gb_LOFlist` names: the View's, a blank one, or one that a program put there.

use bus::{Bus as _, custom};

use super::layout::*;
use super::{Reply, System};

const END: [u16; 2] = [0xffff, 0xfffe];
const BACKGROUND: u16 = 0x444;
const NO_PLANES: u16 = 0x0200;
/// 320 by 256 pixels, with the sprites in front.
const WINDOW: [[u16; 2]; 6] = [
    [custom::BPLCON0, NO_PLANES],
    [custom::BPLCON2, 0x0024],
    [custom::DIWSTRT, 0x2c81],
    [custom::DIWSTOP, 0x2cc1],
    [custom::DDFSTRT, 0x0038],
    [custom::DDFSTOP, 0x00d0],
];

const V_LOFCPRLIST: u32 = 4;
const V_SIZE: u32 = 18;
const CRL_START: u32 = 4;
const CRL_SIZE: u32 = 10;
const PAL: u16 = 4;
const AGA_CHIPS: u8 = 0x1f;

/// The system's own copper lists, and its View.
#[derive(Clone, Default)]
pub(super) struct Display {
    copinit: u32,
    blank_list: u32,
    view_list: u32,
    view: u32,
}

impl System {
    pub(super) fn start_graphics(&mut self) -> Option<()> {
        let base = self.open(LIB_LIST, "graphics.library")?;
        self.bases.graphics = base;
        let no_sprite = self.new_chip_words(&[[0, 0]; 4])?;
        let sprite_pointers = (custom::SPR0PTH..)
            .step_by(4)
            .take(8)
            .flat_map(|high| [[high, (no_sprite >> 16) as u16], [high + 2, no_sprite as u16]]);
        let jump = [[0x0c01, 0xfffe], [custom::COPJMP2, 0], END];
        let copinit = self.new_chip_words(&sprite_pointers.chain(jump).collect::<Vec<_>>())?;
        let blank_list = self.new_chip_words(&[[custom::BPLCON0, NO_PLANES], END])?;
        let view_list = [&[[custom::COLOR00, BACKGROUND]], &WINDOW[..], &[END]].concat();
        let first_values = view_list[..view_list.len() - 1].to_vec();
        let view_list = self.new_chip_words(&view_list)?;
        let (view, cprlist) = (self.new_structure(V_SIZE)?, self.new_structure(CRL_SIZE)?);
        self.set_longs(view + V_LOFCPRLIST, &[cprlist, cprlist]);
        self.set_long(cprlist + CRL_START, view_list);
        self.display = Display { copinit, blank_list, view_list, view };

        self.set_long(base + GB_COPINIT, copinit);
        self.set_byte(base + GB_VBLANK, 50);
        self.set_word(base + GB_SYSTEM_BPLCON0, NO_PLANES);
        self.set_word(base + GB_DISPLAYFLAGS, PAL);
        self.set_words(base + GB_MAXDISPLAYROW, &[311, 455, 256, 640]);
        self.set_byte(base + GB_CHIPREVBITS0, if self.is_aga() { AGA_CHIPS } else { 0 });
        // Small programs take the library's base from the blitter's interrupt vector.
        self.set_longs(self.interrupt_vector(INTB_BLIT), &[base, super::rom::address("blit_done")]);

        self.load_view(view);
        self.show_view();
        for [register, value] in first_values {
            self.hardware.write_custom(register, value);
        }
        self.point(custom::COP1LCH, copinit);
        self.hardware.write_custom(custom::COPJMP1, 0);
        Some(())
    }

    pub(super) fn graphics(&mut self, function: &str) -> Option<Reply> {
        let raster_bytes = (self.d(0) & 0xffff).div_ceil(16) * 2 * (self.d(1) & 0xffff);
        match function {
            "LoadView" => self.load_view(self.a(1)),
            // Nobody else blits.
            "OwnBlitter" | "DisownBlitter" => {}
            "VBeamPos" => return Some(u32::from(self.hardware.chips.beam().line).into()),
            "SetChipRev" => {
                return Some(u32::from(self.byte(self.bases.graphics + GB_CHIPREVBITS0)).into());
            }
            "AllocRaster" => {
                return Some(self.alloc_for_program(raster_bytes, MEMF_CHIP).unwrap_or(0).into());
            }
            "FreeRaster" => self.free(self.a(0), raster_bytes),
            "BltClear" => {
                let (size, in_rows) = (self.d(0), self.d(1) & 2 != 0);
                self.clear(self.a(1), if in_rows { (size >> 16) * (size & 0xffff) } else { size });
            }
            _ => return None,
        }
        Some(Reply::Nothing)
    }

    pub(super) fn intuition(&mut self, function: &str) -> Option<Reply> {
        Some(match function {
            "RethinkDisplay" | "RemakeDisplay" => {
                self.load_view(self.display.view);
                0.into()
            }
            "ViewAddress" => self.display.view.into(),
            "CloseWorkBench" | "OpenWorkBench" | "WBenchToFront" | "WBenchToBack" => 1.into(),
            _ => return None,
        })
    }

    /// Done in each vertical blank.
    pub(super) fn show_view(&mut self) {
        self.point(custom::COP2LCH, self.long(self.bases.graphics + GB_LOFLIST));
    }

    /// Whether the copper is set to run a list of the program's.
    pub fn shows_own_list(&self) -> bool {
        let Display { copinit, blank_list, view_list, .. } = self.display;
        let [first, second] = [custom::COP1LCH, custom::COP2LCH].map(|high| {
            let half = |offset| u32::from(self.hardware.chips.register(offset));
            half(high) << 16 | half(high + 2)
        });
        let shown = if first == copinit { second } else { first };
        ![blank_list, view_list].contains(&shown)
    }

    fn load_view(&mut self, view: u32) {
        let base = self.bases.graphics;
        let cprlist = if view == 0 { 0 } else { self.pointer(view + V_LOFCPRLIST) };
        let list =
            if cprlist == 0 { self.display.blank_list } else { self.long(cprlist + CRL_START) };
        self.set_long(base + GB_ACTIVIEW, view);
        self.set_long(base + GB_LOFLIST, list);
        self.set_long(base + GB_SHFLIST, list);
    }

    fn point(&mut self, high_register: u16, address: u32) {
        self.hardware.write_custom(high_register, (address >> 16) as u16);
        self.hardware.write_custom(high_register + 2, address as u16);
    }

    fn new_chip_words(&mut self, pairs: &[[u16; 2]]) -> Option<u32> {
        let address = self.alloc(4 * pairs.len() as u32, MEMF_CHIP)?;
        self.set_words(address, pairs.as_flattened());
        Some(address)
    }
}
