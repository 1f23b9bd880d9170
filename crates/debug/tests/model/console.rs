use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rasterbox_debug::{Console, Reply};

use super::*;

#[track_caller]
pub fn expect(console: &mut Console, line: &str, phrases: &[&str]) {
    let text = match console.execute(line) {
        Ok(Reply::Text(text) | Reply::Shot { text, .. }) => text,
        Ok(Reply::Quit) => "QUIT".into(),
        Err(message) => format!("REFUSED {message}"),
    };
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` after `{line}` in: {text}");
    }
}

#[test]
fn a_session() {
    let mut console = Console::new(Program::copper(SPLIT).debug(0));
    for (line, phrases) in [
        ("step", &["frame 0, line $00 (0)", "MOVE COLOR00, $000f", "list.s:1, start"][..]),
        ("  STEP 2\r\n", &["line $80 (128)", "$000008  0180 0f00"]),
        ("regs", &["COLOR00  $0f00*", "COLOR01  $0000 "]),
        ("regs dmacon", &["DMACON $07c0  on: "]),
        ("back", &["WAIT line $80, clock $80"]),
        ("line", &["line $01 (1), clock $00", "waiting at $000004"]),
        ("list", &["> $000,", "$080,", "END"]),
        ("frame 2", &["frame 2, line $00"]),
        ("back frame", &["frame 1, line $00"]),
        ("break green", &["breakpoint 1: label green"]),
        ("continue", &["breakpoint 1, label green", "line $90"]),
        ("back continue", &["frame 0, line $90"]),
        ("delete 1", &["no breakpoints"]),
        ("until red", &["frame 1, line $80"]),
        ("edit red COLOR00, $fff", &["MOVE COLOR00, $0fff"]),
        ("why 400 100", &["#ffffff", "list.s:3", "$00000a: held by an edit"]),
        ("colour 0 #f80", &["from frame 1 on"]),
        ("mem red 4", &["$000008  0180 0f80"]),
        ("revert", &["taken back"]),
        ("palette", &["0 #ff0000"]),
        ("check", &["no mistakes"]),
        ("help", &["gives up after 500 frames"]),
        ("stpe", &["REFUSED", "did you mean `step`?"]),
        ("why 1", &["REFUSED usage: why X Y"]),
        ("step -1", &["REFUSED", "out of range"]),
        ("shot x.gif", &["REFUSED", ".png"]),
        ("quit", &["QUIT"]),
    ] {
        expect(&mut console, line, phrases);
    }
}

#[test]
fn a_shot_has_what_is_drawn_and_dims_the_rest() {
    let program = Program::copper(SPLIT);
    let mut console = Console::new(program.debug(0));
    let mut shot_after = |line| {
        console.execute(line).unwrap();
        let Ok(Reply::Shot { png, .. }) = console.execute("shot a b.png") else { panic!() };
        image::load_from_memory(&png).unwrap().into_rgb8()
    };
    let halfway = shot_after("line 128");
    assert_eq!(halfway.get_pixel(10, 99).0, [0, 0, 255]);
    assert!((1..160).contains(&halfway.get_pixel(10, 100).0[2]));
    assert!(shot_after("frame").into_raw() == program.plain_picture(0).to_rgb());
}

#[test]
fn random_commands_never_panic() {
    const COMMANDS: &str = "step line frame continue back until goto break delete list regs palette \
        mem blits profile check why edit colour revert shot help é";
    const WORDS: &str = "0 1 2 3 8 255 256 279 313 703 65535 -1 $100 $102 $7fffe $a0000 $ffffffff \
        99999999999999999999999 red COLOR00 BLTSIZE DMACON,$7fff COPJMP2,0 $ffff,$fffe :3 : a:b beam \
        port write line frame continue f80 x.png é ( \\1 ;";
    let [commands, words] = [COMMANDS, WORDS].map(|text| Vec::from_iter(text.split_whitespace()));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for program in [Program::copper(SPLIT), Program::trace(BLIT), Program::trace(VGA_SPLIT)] {
        let mut debugger = program.debug(0);
        debugger.patience = 2;
        let (mut console, mut carried_out) = (Console::new(debugger), 0);
        for _ in 0..600 {
            let mut line = vec![*commands.choose(&mut random).unwrap()];
            let count = random.random_range(0..4);
            line.extend((0..count).map(|_| words.choose(&mut random).unwrap()));
            carried_out += usize::from(console.execute(&line.join(" ")).is_ok());
        }
        assert!(carried_out > 80, "{carried_out}");
    }
}

#[test]
fn a_pointer_is_named_whole() {
    let mut console =
        Console::new(Program::copper(" dc.w SPR0PTH,1, SPR0PTL,$2340, $ffff,$fffe").debug(0));
    expect(&mut console, "step 2", &["SPR0PTL"]);
    expect(&mut console, "regs spr0pt", &["SPR0PT $012340"]);
}

#[test]
fn a_breakpoint_on_a_line_with_no_access_is_doubted() {
    let trace = "rasterbox-trace 1\nmachine ocs\nloop\n# nothing\nreg 180 00f\nframe\n";
    let mut console = Console::new(Program::trace(trace).debug(0));
    expect(
        &mut console,
        "break :4",
        &["warning: line 4 makes no access", "nearest that does is 5"],
    );
    assert_eq!(console.execute("break :5"), Ok(Reply::Text("breakpoint 2: source line 5".into())));
}

#[test]
fn a_zero_written_over_a_zero_is_put_down_to_its_writer() {
    let trace = BLIT.replace("mem 1000 8000", "mem 1000 0000");
    let mut console = Console::new(Program::trace(&trace).debug(1));
    expect(&mut console, "who $1000", &["by the CPU at", "steps.trace:4"]);
    expect(&mut console, "who $2000", &["unchanged since power-on"]);
}

#[test]
fn a_mode_that_is_not_shown_gets_a_warning() {
    let program = Program::copper(" dc.w BPLCON0,$1240, $ffff,$fffe").on(Model::Aga);
    let position = Console::new(program.debug(1)).position();
    assert!(position.contains("warning") && position.contains("superhires"), "{position}");
}

#[test]
fn an_ideal_cpu_has_no_code_but_its_writes_can_be_watched() {
    let mut console = Console::new(Program::trace(BLIT).debug(0));
    expect(&mut console, "cpu", &["REFUSED", "ideal CPU"]);
    expect(&mut console, "watch $1028", &["the 2 bytes at $1028"]);
    expect(
        &mut console,
        "continue",
        &["breakpoint 1", "frame 1", "written from", "steps.trace:15"],
    );
}
