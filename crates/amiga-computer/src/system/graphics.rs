//! graphics.library, as far as it takes to get it out of the way.
//!
//! As under Kickstart, the copper starts each frame in `copinit`, which jumps to the second list.
//! That is whichever `gb_LOFlist` names: a View's, a blank one, or one that a program put there.
//! No screen has been opened when a program starts, so until it loads a View the second list does
//! nothing, and what the CPU writes to a register stays.

use bus::{Bus as _, custom};

use super::layout::*;
use super::{Reply, System};

const END: [u16; 2] = [0xffff, 0xfffe];
const NO_PLANES: u16 = 0x0200;
/// Grey, with a window of 320 by 256 pixels.
const FIRST_VALUES: [[u16; 2]; 7] = [
    [custom::COLOR00, 0x444],
    [custom::BPLCON0, NO_PLANES],
    [custom::BPLCON2, 0],
    [custom::DIWSTRT, 0x2c81],
    [custom::DIWSTOP, 0x2cc1],
    [custom::DDFSTRT, 0x0038],
    [custom::DDFSTOP, 0x00d0],
];

const V_LOFCPRLIST: u32 = 4;
const V_SIZE: u32 = 18;
const CRL_START: u32 = 4;
const CRL_SIZE: u32 = 10;
const VE_MONITOR: u32 = 28;
const MS_BEAMCON0: u32 = 40;
const BEAMCON0_PAL: u16 = 0x20;
const PAL_LORES_ID: u32 = 0x2_1000;
/// PAL and REALLY_PAL.
const PAL: u16 = 0x14;
const AGA_CHIPS: u8 = 0x1f;

/// The system's own copper lists, and its View.
#[derive(Clone, Default)]
pub(super) struct Display {
    copinit: u32,
    blank_list: u32,
    view_list: u32,
    empty_list: u32,
    pub view: u32,
    /// What GfxLookUp gives for the View.
    view_extra: u32,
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
        let view_list = self.new_chip_words(&[&FIRST_VALUES[..], &[END]].concat())?;
        let (view, cprlist) = (self.new_structure(V_SIZE)?, self.new_structure(CRL_SIZE)?);
        self.set_longs(view + V_LOFCPRLIST, &[cprlist, cprlist]);
        self.set_long(cprlist + CRL_START, view_list);
        let view_extra = self.new_structure(VE_MONITOR + 4)?;
        let monitor = self.new_structure(MS_BEAMCON0 + 2)?;
        self.set_long(view_extra + VE_MONITOR, monitor);
        self.set_word(monitor + MS_BEAMCON0, BEAMCON0_PAL);
        let empty_list = self.new_chip_words(&[END])?;
        self.display = Display { copinit, blank_list, view_list, empty_list, view, view_extra };

        self.set_long(base + GB_COPINIT, copinit);
        self.set_byte(base + GB_VBLANK, 50);
        self.set_word(base + GB_SYSTEM_BPLCON0, NO_PLANES);
        self.set_word(base + GB_DISPLAYFLAGS, PAL);
        self.set_words(base + GB_MAXDISPLAYROW, &[311, 455, 256, 640]);
        self.set_byte(base + GB_CHIPREVBITS0, if self.is_aga() { AGA_CHIPS } else { 0 });
        // Small programs take the library's base from the blitter's interrupt vector.
        self.set_longs(self.interrupt_vector(INTB_BLIT), &[base, super::rom::address("blit_done")]);

        self.reset_display();
        self.hardware.write_custom(custom::COPJMP1, 0);
        self.start_font()
    }

    /// Makes the display as a program finds it.
    pub(super) fn reset_display(&mut self) {
        let Display { copinit, empty_list, view, .. } = self.display;
        self.set_long(self.bases.graphics + GB_ACTIVIEW, view);
        self.set_longs(self.bases.graphics + GB_LOFLIST, &[empty_list; 2]);
        self.show_view();
        self.point(custom::COP1LCH, copinit);
        for [register, value] in FIRST_VALUES {
            self.hardware.write_custom(register, value);
        }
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
            "GetVPModeID" => return Some(PAL_LORES_ID.into()),
            "GfxLookUp" => return Some(self.display.view_extra.into()),
            // They concern how a screen is shown. Start-up code turns the Workbench's black.
            "VideoControl" | "GetRGB4" => return Some(0.into()),
            "LoadRGB4" | "SetRGB4" => {}
            _ => return self.bitmaps(function),
        }
        Some(Reply::Nothing)
    }

    /// Done in each vertical blank.
    pub(super) fn show_view(&mut self) {
        self.point(custom::COP2LCH, self.long(self.bases.graphics + GB_LOFLIST));
    }

    /// Whether the copper is set to run a list of the program's.
    pub fn shows_own_list(&self) -> bool {
        let Display { copinit, blank_list, view_list, empty_list, .. } = self.display;
        let [first, second] = [custom::COP1LCH, custom::COP2LCH].map(|high| {
            let half = |offset| u32::from(self.hardware.chips.register(offset));
            half(high) << 16 | half(high + 2)
        });
        let shown = if first == copinit { second } else { first };
        ![blank_list, view_list, empty_list].contains(&shown)
    }

    pub(super) fn load_view(&mut self, view: u32) {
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
