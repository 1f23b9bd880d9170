//! Time, the timer, the speaker, the keyboard and the mouse.

use bus::Bus;
use guest::{Button, Computer, Input};
use host::InMemory;
use rasterbox_pc::Config;

use super::code::*;
use super::{Drive, load, load_from};

/// Of mode 13h.
const FRAMES_A_SECOND: f64 = 25_175_000.0 / 800.0 / 449.0;
const TIMER_HZ: f64 = 1_193_182.0;

fn seconds(frames: u32) -> f64 {
    f64::from(frames) / FRAMES_A_SECOND
}

#[test]
fn cycles_are_instructions_a_millisecond_and_a_repeat_is_one() {
    let count = [0x66, 0x43]; // inc ebx
    let repeats = [&mov(CX, 97)[..], &[0xf3, 0xac]].concat(); // rep lodsb
    for (cycles, body, ticks) in
        [(3000, &[][..], 2.0), (50_000, &[], 2.0), (50_000, &repeats, 100.0)]
    {
        let program = [int(0x10, 0x13), out(0x21, 0xff), forever(&[&count, body])].concat();
        let pc = load_from(InMemory::default(), &program, Config { cycles }).unwrap().after(3);
        let before = pc.get("ebx");
        let rounds = f64::from(pc.after(10).get("ebx") - before);
        let wanted = seconds(10) * 1000.0 * f64::from(cycles) / ticks;
        assert!((rounds - wanted).abs() <= 1.0, "{rounds}, not {wanted}");
    }
}

#[test]
fn a_program_that_polls_the_beam_sees_each_retrace_and_can_split_the_screen() {
    let wait = |bit: u8, while_set: bool| [0xec, 0xa8, bit, 0x74 + u8::from(while_set), 0xfb];
    let colour = |red: u8| {
        [
            &mov(DX, 0x3c8)[..],
            &[0xb0, 0, 0xee, 0x42, 0xb0, red, 0xee, 0xb0, 0, 0xee, 0xee],
            &mov(DX, 0x3da),
        ]
        .concat()
    };
    let lines = [&mov(CX, 100)[..], &wait(1, true), &wait(1, false), &[0xe2, 0xf4]].concat();
    let frame =
        forever(&[&colour(63), &wait(8, true), &wait(8, false), &inc(BX), &colour(0), &lines]);
    let pc = load(&[&int(0x10, 0x13), &[0xfa], &frame]).after(21);
    assert_eq!(pc.get("bx"), 20);
    assert_eq!(
        [0, 99, 100, 399].map(|y| pc.chips().frame().pixel(0, y)),
        [0, 0, 0xff_0000, 0xff_0000]
    );
}

#[test]
fn the_bios_counts_18_ticks_a_second_and_calls_its_hook() {
    let code: [&[u8]; 3] = [&int(0x10, 0x13), &hook(0x1c), &forever(&[&[0xf4], &int(0x1a, 0)])];
    let pc = load(&[&with_data(&code, &[&inc(BX), IRET])]).after(140);
    let ticks = (seconds(140) * TIMER_HZ / 65536.0) as u32;
    assert_eq!([pc.get("bx"), pc.get("dx")], [ticks; 2]);
}

#[test]
fn the_timer_interrupts_at_the_rate_set_and_only_after_an_end_of_interrupt() {
    let rate = [out(0x43, 0x34), out(0x40, 0xa9), out(0x40, 0x04)].concat();
    let code: [&[u8]; 4] = [&int(0x10, 0x13), &hook(0x08), &rate, SPIN];
    let pc = load(&[&with_data(&code, &[&inc(BX), &out(0x20, 0x20), IRET])]).after(2);
    let before = pc.get("bx");
    let interrupts = f64::from(pc.after(35).get("bx") - before);
    assert!((interrupts - seconds(35) * TIMER_HZ / 1193.0).abs() <= 1.0, "{interrupts}");
    assert_eq!(load(&[&with_data(&code, &[&inc(BX), IRET])]).after(5).get("bx"), 1);
}

#[test]
fn a_latched_count_measures_time() {
    let read = [&out(0x43, 0x00)[..], &[0xe4, 0x40, 0x88, 0xc4, 0xe4, 0x40, 0x86, 0xc4]].concat();
    let rate = [out(0x43, 0x34), out(0x40, 0), out(0x40, 0)].concat();
    let millisecond = [&mov(CX, 50_000)[..], &[0xe2, 0xfe]].concat();
    let pc = load(&[&rate, &millisecond, &read, SPIN]).after(1);
    assert!((1193..=1195).contains(&(0x1_0000 - pc.get("ax"))), "{}", pc.get("ax"));
}

#[test]
fn the_bios_waits_so_many_microseconds() {
    // A tenth of a second, which is 7.009 frames.
    let time = [mov(CX, 1), mov(DX, 0x86a0)].concat();
    let waiting = load(&[&time, &int(0x15, 0x8600), &inc(BX), SPIN]).after(7);
    assert_eq!(waiting.get("bx"), 0);
    assert_eq!(waiting.after(1).get("bx"), 1);
    let flagging = load(&[&time, &mov(BX, RESULTS), &int(0x15, 0x8300), SPIN]).after(7);
    assert_eq!(flagging.bytes(RESULTS.into(), 1), [0]);
    assert_eq!(flagging.after(1).bytes(RESULTS.into(), 1), [0x80]);
}

#[test]
fn the_speaker_plays_its_note_until_the_program_ends() {
    let [low, high] = ((TIMER_HZ / 440.0).round() as u16).to_le_bytes();
    let note = [out(0x43, 0xb6), out(0x42, low), out(0x42, high), out(0x61, 3)].concat();
    let mut pc = load(&[&int(0x10, 0x13), &note, &int(0x16, 0), RET]);
    pc.enable_audio(44_100);
    let mut pc = pc.after(70);
    let sound = pc.take_audio();
    assert!((sound.len() as f64 - seconds(70) * 44_100.0).abs() <= 1.0);
    let rises = sound.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
    assert!((rises as f64 - seconds(70) * 440.0).abs() <= 2.0, "{rises}");
    assert!(sound.iter().any(|sample| sample[1] > 5000));
    assert_eq!(pc.typing("esc").after(10).take_audio().last(), Some(&[0, 0]));
}

#[test]
fn pulse_widths_play_as_levels() {
    // One pulse in each period of 100 counts: the longer it is, the less of the time the bit is set.
    let mean = |width: u8| {
        let setup = [out(0x43, 0x90), out(0x43, 0x14), out(0x40, 100), out(0x61, 3)].concat();
        let handler: [&[u8]; 3] = [&out(0x42, width), &out(0x20, 0x20), IRET];
        let mut pc = load(&[&with_data(&[&hook(0x08), &setup, SPIN], &handler)]);
        pc.enable_audio(11_932);
        f64::from(pc.after(1).take_audio()[3][0])
    };
    assert!((mean(20) / mean(60) - 2.0).abs() < 0.1, "{} {}", mean(20), mean(60));
}

#[test]
fn keys_reach_the_port_and_the_bios() {
    let polling = load(&[&forever(&[&[0xe4, 0x60, 0x88, 0xc3]])]).after(1); // in al, 60h; mov bl, al
    assert_eq!(polling.get("bl"), 0);
    assert_eq!(polling.typing("esc").get("bl"), 0x81);

    let mut pc = load(&[&mov(DI, RESULTS), &forever(&[&int(0x16, 0), STOSW])]).typing("a up");
    pc.input(Input::Press("shift".parse().unwrap()));
    let keys = pc.typing("a 1").bytes(RESULTS.into(), 10);
    assert_eq!(keys, [b'a', 0x1e, 0, 0x48, b'A', 0x1e, b'!', 0x02, 0, 0]);
}

#[test]
fn a_held_key_repeats_after_half_a_second() {
    let mut pc = load(&[&forever(&[&int(0x16, 0), &inc(BX)])]);
    pc.input(Input::Press("space".parse().unwrap()));
    let pc = pc.after(34);
    assert_eq!(pc.get("bx"), 1);
    assert_eq!(pc.after(36).get("bx"), 1 + 16);
}

#[test]
fn the_mouse_is_polled_calls_a_routine_and_has_a_pointer() {
    let routine = [&[0x2e, 0xa3][..], &RESULTS.to_le_bytes(), &[0xcb]].concat(); // mov [cs:], ax; retf
    let install = [mov(CX, 0x02), mov(DX, DATA), int(0x33, 0x0c), int(0x33, 1)].concat();
    let code: [&[u8]; 4] = [&int(0x10, 0x13), &int(0x33, 0), &install, &forever(&[&int(0x33, 3)])];
    let mut pc = load(&[&with_data(&code, &[&routine])]).after(1);
    pc.input(Input::MouseMove(10, -500));
    pc.input(Input::Press(Button::MouseLeft));
    let pc = pc.after(1);
    assert_eq!(["bx", "cx", "dx"].map(|name| pc.get(name)), [1, 340, 0]);
    assert_eq!(pc.bytes(RESULTS.into(), 1), [0x02]);
    let frame = pc.chips().frame();
    assert_eq!([frame.pixel(171, 4), frame.pixel(161, 204)], [0xff_ffff, 0]);
}

#[test]
fn ram_shows_beside_the_vga_s_window() {
    // A word across the window's end: es = afffh, and `stosw` at offset 15.
    let store = [&[0x68, 0xff, 0xaf, 0x07][..], &mov(DI, 15), &mov(AX, 0x0201), STOSW].concat();
    let pc = load(&[&int(0x10, 0x13), &store, SPIN]).after(1);
    assert_eq!([0xa_ffff, 0xb_0000].map(|address| pc.peek(address)), [Some(1), Some(2)]);
    assert_eq!([0xffff, 0].map(|offset| pc.chips().planes(offset)), [[0, 0, 0, 1], [0; 4]]);
}
