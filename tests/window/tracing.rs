//! A bug is planted on a line that chance picks, and a few keys and clicks must lead to that line.
//! The editor then opens there, and what is typed into it shows where they led.

use std::fs;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::window::desktop::{Desktop, Window, wait_for};

const SEED: u64 = 1985;
/// Of stretches that look alike. One has the bug.
const STRETCHES: usize = 40;
/// The middle of the picture, in the arrangement for machine code.
const PICTURE: (usize, usize) = (810, 230);

const START: &str = "
start:  lea     $dff000,a6
        move.w  #$7fff,$9a(a6)
        move.w  #$7fff,$96(a6)
        move.l  #list,$80(a6)
        move.w  #$82c0,$96(a6)
        move.l  #$01000000,$40(a6)
        move.w  #0,$66(a6)
frame:  move.w  #$20,$9c(a6)
.wait:  btst    #5,$1f(a6)
        beq.s   .wait
";

const END: &str = "
        bra     frame
wait:   btst    #6,2(a6)
        bne.s   wait
        rts
        section chip,data_c
list:   dc.w    $100,$200,$4007,$fffe
sky:    dc.w    $180,$00f,$ffff,$fffe
table:  ds.w    2048
";

/// Each stretch's text, by its number and whether it has the bug.
fn plant(seed: u64, stretch: impl Fn(usize, bool) -> String) -> String {
    let faulty = Xoshiro256PlusPlus::seed_from_u64(SEED + seed).random_range(1..STRETCHES);
    (0..STRETCHES).map(|number| stretch(number, number == faulty)).collect()
}

/// Opens the debugger, takes the actions, and returns the line of the source that they led to.
fn trace(desktop: &Desktop, program: &str, source: &str, actions: impl Fn(&Window)) -> String {
    let window = desktop.open(&["debug", program, "--frame", "5"]);
    window.wait_for_title("debugger");
    window.wait_until_still();
    actions(&window);
    window.wait_until_still();
    window.press(&["shift+e"]);
    window.wait_until_still();
    window.write(";here ");
    window.press(&["ctrl+s"]);
    wait_for(|| {
        let text = fs::read_to_string(desktop.folder.path(source)).unwrap();
        let line = text.lines().find_map(|line| line.trim().strip_prefix(";here "));
        line.map(str::to_owned).ok_or("nothing is saved".into())
    })
}

/// The first cause is the colour's, and the second that of its value or of the pixel's byte.
fn click_and_go_to_the_second_cause(window: &Window) {
    window.click(PICTURE.0, PICTURE.1);
    window.wait_until_still();
    window.press(&["w", "w"]);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_missing_blitter_wait_is_found_in_two_actions() {
    let blits = plant(0, |_, is_faulty| {
        let (wait, note) = if is_faulty { ("", "; too early") } else { (" bsr wait\n", "") };
        format!("{wait} move.l #table,$54(a6) {note}\n move.w #16*64+16,$58(a6)\n")
    });
    let desktop = Desktop::new();
    desktop.folder.write("blits.s", [START, &blits, END].concat());
    let line = trace(&desktop, "blits.s", "blits.s", |window| window.press(&["0", "w"]));
    assert!(line.ends_with("; too early"), "{line}");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_stray_write_into_the_copper_list_is_found_in_three_actions() {
    let writes = plant(1, |number, is_faulty| {
        format!(
            " move.w #$f0f,table{}\n",
            if is_faulty { "-6".into() } else { format!("+{}", 2 * number) }
        )
    });
    let desktop = Desktop::new();
    desktop.folder.write("stray.s", [START, &writes, END].concat());
    let line = trace(&desktop, "stray.s", "stray.s", click_and_go_to_the_second_cause);
    assert_eq!(line, "move.w #$f0f,table-6");
}

#[test]
#[ignore = "needs Xvfb, NASM and a Vulkan driver"]
fn a_wrong_pixel_of_a_dos_program_is_found_in_three_actions() {
    let bars = plant(2, |number, is_faulty| {
        let (row, note) = if is_faulty { (80, "; misplaced") } else { (number, "") };
        let rows = if is_faulty { 40 } else { 1 };
        format!(
            " mov di,320*{row}\n mov cx,320*{rows}\n mov al,{}\n rep stosb {note}\n",
            32 + number
        )
    });
    let desktop = Desktop::new();
    let start = " org 0x100\n mov ax,0x13\n int 0x10\n push 0xa000\n pop es\n";
    desktop.folder.write("bars.asm", [start, &bars, "idle: hlt\n jmp idle\n"].concat());
    let mut nasm = Command::new("nasm");
    nasm.args(["bars.asm", "-o", "bars.com", "-l", "bars.lst"])
        .current_dir(desktop.folder.path(""));
    assert!(nasm.status().unwrap().success());
    let line = trace(&desktop, "bars.com", "bars.asm", click_and_go_to_the_second_cause);
    assert_eq!(line, "rep stosb ; misplaced");
}
