//! Keyboard, mouse, joystick and the audio filter, as a program sees them.

use guest::{Computer, Input};
use rasterbox_amiga_computer::AmigaComputer;

use crate::common::*;

fn press(computer: &mut AmigaComputer, name: &str) {
    computer.input(Input::Press(name.parse().unwrap()));
}

fn tap(computer: &mut AmigaComputer, name: &str) {
    press(computer, name);
    computer.input(Input::Release(name.parse().unwrap()));
}

#[test]
fn key_codes_arrive_one_by_one_for_a_program_that_shakes_hands() {
    let source = "
 move.w #$4000,$dff09a
again: btst #3,$bfed01
 beq.s again
 moveq #0,d0
 move.b $bfec01,d0
 bset #6,$bfee01
 not.b d0
 ror.b #1,d0
 note
 bclr #6,$bfee01
 bra.s again";
    let mut computer = load(&executable(source), A500);
    run_frames(&mut computer, 1);
    tap(&mut computer, "esc");
    tap(&mut computer, "a");
    run_frames(&mut computer, 2);
    assert_eq!(notes(&computer), [0x45, 0xc5, 0x20, 0xa0]);
}

#[test]
fn a_handler_of_the_input_device_gets_keys_and_clicks() {
    let source = r#"
 text a0,"input.device"
 lea buffer,a1
 moveq #0,d0
 call OpenDevice
 lea buffer,a1
 move.w #IND_ADDHANDLER,IO_COMMAND(a1)
 move.l #handler,IO_DATA(a1)
 call DoIO
stay: bra stay
handler: dc.l 0,0
 dc.b NT_INTERRUPT,100
 dc.l 0,0,take
take: move.l a0,a1
 note ie_Class(a1)
 moveq #0,d0
 rts"#;
    let mut computer = load(&executable(source), A1200);
    run_frames(&mut computer, 1);
    tap(&mut computer, "space");
    run_frames(&mut computer, 2);
    press(&mut computer, "mouse-right");
    run_frames(&mut computer, 2);
    assert_eq!(notes(&computer), [0x0100_0040, 0x0100_00c0, 0x0200_0069]);
}

#[test]
fn buttons_and_movements_reach_their_registers() {
    let source = "
 moveq #0,d0
 move.b $bfe001,d0
 and.b #$c0,d0
 note
 move.w $dff016,d0
 and.w #$0500,d0
 note
 note $dff00a";
    let after = |names: &[&str], movement| {
        let mut computer = load(&executable(source), A500);
        names.iter().for_each(|name| press(&mut computer, name));
        computer.input(movement);
        notes(&finish(computer))
    };
    let still = Input::MouseMove(0, 0);
    assert_eq!(after(&[], Input::MouseMove(5, -2)), [0xc0, 0x0500, 0xfe05_0000_u32 as i32]);
    assert_eq!(after(&["mouse-left", "joy-up"], still), [0x80, 0x0500, 0x0100]);
    assert_eq!(after(&["mouse-right", "joy-left"], still), [0xc0, 0x0100, 0x0300]);
    assert_eq!(after(&["joy-fire", "joy-down", "joy-right"], still), [0x40, 0x0500, 0x0002]);
}

#[test]
fn the_led_switches_the_filter() {
    let loudness = |led: &str| {
        let source = format!(
            " {led} #1,$bfe001\n move.l #wave,$dff0a0\n move.l #$000100b0,$dff0a4\n\
             \x20move.w #64,$dff0a8\n move.w #$8201,$dff096\nstay: bra stay\n\
             \x20section chip,data_c\nwave: dc.b 100,-100\n section code,code"
        );
        let mut computer = load(&executable(&source), A500);
        computer.enable_audio(48_000);
        run_frames(&mut computer, 3);
        let samples = computer.take_audio();
        samples[1000..].iter().map(|[left, _]| f64::from(*left).powi(2)).sum::<f64>().sqrt()
    };
    // The tone has 10 kHz, and the filter falls by 12 dB an octave from 3.3 kHz: to about a ninth.
    let ratio = loudness("bset") / loudness("bclr");
    assert!((6.0..14.0).contains(&ratio), "{ratio}");
}
