//! Brings a machine back to its power-on state, with nothing but the bus. The music is spared.
//!
//! Our own effects set up all that they use, but a trace, a script or a copper list may count on
//! what a fresh machine holds.

use bus::custom::{dmacon, *};
use bus::port::{self, crtc, sequencer};
use bus::{AmigaCpu, AnyCpu, Model, VgaCpu, Wait};
use music::{CHANNELS, Music};

use crate::Context;
use crate::chunky::{Palette, palette, vga};

/// In INTREQ. Without its request pending, a channel that is switched off plays one more word.
const AUDIO_REQUESTS: u16 = 0x0780;

pub(super) enum PowerOn {
    /// With the colours that the BIOS left.
    Vga(VgaCpu, Box<Palette>),
    Amiga(AmigaCpu),
}

impl PowerOn {
    /// Call it while the machine is still fresh.
    pub(super) async fn note(cpu: &AnyCpu) -> Self {
        match cpu {
            AnyCpu::Vga(cpu) => PowerOn::Vga(cpu.clone(), read_colours(cpu).await),
            AnyCpu::Amiga(cpu) => {
                set_usual_window(cpu);
                PowerOn::Amiga(cpu.clone())
            }
        }
    }

    /// Lets the frame on show end first, so the next program starts with a frame, as at power-on.
    pub(super) async fn restore_after_frame(&self, context: &Context, keeps_music: bool) {
        let Context { cpu: any_cpu, music, .. } = context;
        let end_sound = || match keeps_music {
            true => (0..CHANNELS).for_each(|channel| music.end_sound(channel)),
            false => music.stop(any_cpu),
        };
        match self {
            PowerOn::Vga(cpu, colours) => {
                // The card takes the start address as the frame ends, so this one cannot wait.
                cpu.out_indexed(port::CRTC, crtc::START_ADDRESS_HIGH, 0);
                cpu.out_indexed(port::CRTC, crtc::START_ADDRESS_LOW, 0);
                cpu.frame().await;
                end_sound();
                restore_vga(cpu, colours).await;
            }
            PowerOn::Amiga(cpu) => {
                cpu.frame().await;
                end_sound();
                restore_amiga(cpu, music).await;
            }
        }
    }
}

async fn read_colours(cpu: &VgaCpu) -> Box<Palette> {
    let mut colours = Box::new([0; 256]);
    cpu.out(port::DAC_READ_INDEX, 0);
    for colour in colours.iter_mut() {
        let mut components = [0; 3];
        for component in &mut components {
            *component = cpu.input(port::DAC_DATA).await << 2;
        }
        *colour = palette::join(components);
    }
    cpu.out(port::DAC_WRITE_INDEX, 0);
    colours
}

async fn restore_vga(cpu: &VgaCpu, colours: &Palette) {
    vga::set_mode_13h(cpu).await;
    // Only unchained can the CPU reach all of memory. A read then clears the latches.
    cpu.out_indexed(port::SEQUENCER, sequencer::MEMORY_MODE, 0x06);
    cpu.fill(port::VIDEO_MEMORY, 0x1_0000, 0);
    cpu.peek(port::VIDEO_MEMORY);
    cpu.out_indexed(port::SEQUENCER, sequencer::MEMORY_MODE, 0x0e);
    vga::set_colours(cpu, 0, colours);
}

/// The one departure from power-on. A window from line 0 would open as the next part starts, before
/// it could set its own, and would spoil its first frame.
fn set_usual_window(cpu: &AmigaCpu) {
    cpu.set(DIWSTRT, 0x2c81);
    cpu.set(DIWSTOP, 0x2cc1);
}

/// A blit in progress must end, or it would go on when the next part starts one. One that has
/// frozen never would, so after a frame a blit of one word and no channels takes its place.
async fn end_blit(cpu: &AmigaCpu) {
    const LINE: Wait = Wait::Delay(227);
    let first_frame = cpu.frame_count();
    while cpu.get(DMACONR).await & dmacon::BBUSY != 0 {
        if cpu.frame_count() > first_frame {
            cpu.set_long(BLTCON0, 0);
            cpu.set(BLTSIZE, 1 << 6 | 1);
        }
        cpu.wait(LINE).await;
    }
}

async fn restore_amiga(cpu: &AmigaCpu, music: &Music) {
    let (kept_dma, kept_requests) =
        if music.is_sounding() { (dmacon::DMAEN | dmacon::AUDEN, AUDIO_REQUESTS) } else { (0, 0) };
    let blitter = dmacon::DMAEN | dmacon::BLTEN;
    cpu.set(DMACON, !(dmacon::SET | blitter | kept_dma));
    cpu.set(DMACON, dmacon::SET | blitter);
    end_blit(cpu).await;
    for (set_or_clear, kept) in
        [(DMACON, kept_dma), (INTENA, 0), (INTREQ, kept_requests), (ADKCON, 0)]
    {
        cpu.set(set_or_clear, 0x7fff & !kept);
    }

    let clear =
        |first: u16, last: u16| (first..=last).step_by(2).for_each(|register| cpu.set(register, 0));
    cpu.set(BPLCON0, 0x0200);
    cpu.set(BPLCON2, 0x0024);
    set_usual_window(cpu);
    if cpu.model() == Model::Aga {
        for bank in (0..8).rev() {
            cpu.set(BPLCON3, bank << 13 | 0x0c00);
            clear(COLOR00, COLOR31);
        }
        cpu.set(BPLCON4, 0x0011);
        cpu.set(FMODE, 0);
        clear(BPL7PTH, BPL8PTL);
    } else {
        clear(COLOR00, COLOR31);
    }
    // The gaps are the registers that start something when written.
    for (first, last) in [
        (COPCON, COPCON),
        (BLTCON0, BLTDPTL),
        (BLTCMOD, BLTDMOD),
        (BLTCDAT, BLTADAT),
        (COP1LCH, COP2LCL),
        (DDFSTRT, DDFSTOP),
        (BPL1PTH, BPL6PTL),
        (BPLCON1, BPLCON1),
        (BPL1MOD, BPL2MOD),
        (SPR0PTH, SPR7PTL),
    ] {
        clear(first, last);
    }
    if !music.is_sounding() {
        (0..4).for_each(|channel| clear(AUD0LCH + 16 * channel, AUD0VOL + 16 * channel));
        cpu.switch_filter(false);
    }
    for sprite in 0..8 {
        // Writing the data arms a sprite, and writing the control word disarms it.
        clear(SPR0DATA + 8 * sprite, SPR0DATB + 8 * sprite);
        clear(SPR0POS + 8 * sprite, SPR0CTL + 8 * sprite);
    }
    cpu.fill(0, music.first_address().unwrap_or(cpu.model().memory().end), 0);
    cpu.set(COPJMP1, 0);
}
