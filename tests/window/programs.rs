//! Programs in machine code: their input, their text and their end.

use std::fs;

use bus::Frame;

use crate::window::desktop::{Desktop, wait_for};

/// Red while the left button is down, green while fire is, and blue once the mouse has gone right.
/// It ends on the right button.
const AMIGA: &str = "
start:  move.w  #$7fff,$dff096
loop:   moveq   #0,d0
        btst    #6,$bfe001
        bne.s   .up
        move.w  #$f00,d0
.up:    btst    #7,$bfe001
        bne.s   .idle
        or.w    #$0f0,d0
.idle:  cmp.b   #8,$dff00b
        blt.s   .still
        or.w    #$00f,d0
.still: move.w  d0,$dff180
        btst    #2,$dff016
        bne.s   loop
        moveq   #5,d0
        rts
";

fn has_background(rgb: u32) -> impl Fn(&Frame) -> Result<(), String> {
    move |window| match window.pixel(320, 240) {
        pixel if pixel == rgb => Ok(()),
        pixel => Err(format!("the background is {pixel:06x}")),
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn an_amiga_program_gets_mouse_and_joystick_until_they_are_taken_back() {
    let desktop = Desktop::new();
    desktop.folder.write("buttons.s", AMIGA);
    let window = desktop.open(&["run", "buttons.s"]);
    window.point_at(100, 100);
    window.press(&["j"]);
    window.wait_for_title("F12 takes keys and mouse back");
    desktop.xdotool(&["mousedown", "1"]);
    window.wait_for_picture(has_background(0xff0000));
    desktop.xdotool(&["keydown", "space"]);
    window.wait_for_picture(has_background(0xffff00));
    window.press(&["F12"]);
    window.wait_for_picture(has_background(0));
    desktop.xdotool(&["keyup", "space", "mouseup", "1"]);

    window.press(&["k"]);
    window.wait_for_title("F12 takes keys and mouse back");
    desktop.xdotool(&["mousemove_relative", "40", "0"]);
    window.wait_for_picture(has_background(0x0000ff));
    desktop.xdotool(&["click", "3"]);
    window.wait_for_title("ended");
    window.wait_for_stderr("the program ended with code 5");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_dos_program_reads_a_key_that_the_window_would_have_used_and_prints_it() {
    let desktop = Desktop::new();
    // Reads a key, prints it and an escape character, and returns.
    let echo = b"\xb4\x00\xcd\x16\x88\xc2\xb4\x02\xcd\x21\xb2\x1b\xcd\x21\xc3";
    desktop.folder.write("echo.com", echo);
    let window = desktop.open(&["run", "echo.com"]);
    window.press(&["k"]);
    window.wait_for_title("F12 takes keys and mouse back");
    window.press(&["q"]);
    window.wait_for_title("ended");
    wait_for(|| match fs::read_to_string(desktop.folder.path("stdout.log")).unwrap() {
        printed if printed.starts_with('q') && !printed.contains('\x1b') => Ok(()),
        printed => Err(format!("it has printed {printed:?}")),
    });
}
