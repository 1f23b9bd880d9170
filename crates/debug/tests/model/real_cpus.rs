//! The debugger on 68000 and x86 code.

use std::collections::HashMap;

use guest::{Button, Input};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rasterbox_debug::Direction::{Backwards, Forwards};
use rasterbox_debug::{Console, Moment, Profile, Rule, SourceMap, Stop, Stride};

use super::console::expect;
use super::*;

const PAINTER: &str = include_str!("painter.s");

/// Sets DAC entry 5 to red. Then, at each retrace, adds the last key's scan code to BX, and has a
/// subroutine put 5 into pixel 10, 2 and BL into the first 3 pixels.
const DOTS: &[u8] = &[
    0xb8, 0x13, 0x00, // 100 mov ax,13h
    0xcd, 0x10, //       103 int 10h
    0x68, 0x00, 0xa0, // 105 push 0a000h
    0x07, //             108 pop es
    0xba, 0xc8, 0x03, // 109 mov dx,3c8h
    0xb8, 0x05, 0x3f, // 10c mov ax,3f05h
    0xef, //             10f out dx,ax
    0x42, //             110 inc dx
    0xb0, 0x00, //       111 mov al,0
    0xee, //             113 out dx,al
    0xee, //             114 out dx,al
    0xb2, 0xda, //       115 mov dl,0dah
    0xec, //             117 in al,dx
    0xa8, 0x08, //       118 test al,8
    0x75, 0xfb, //       11a jnz 117
    0xec, //             11c in al,dx
    0xa8, 0x08, //       11d test al,8
    0x74, 0xfb, //       11f jz 11c
    0xe4, 0x60, //       121 in al,60h
    0x01, 0xc3, //       123 add bx,ax
    0xe8, 0x02, 0x00, // 125 call 12a
    0xeb, 0xed, //       128 jmp 117
    0x26, 0xc6, 0x06, 0x8a, 0x02, 0x05, // 12a mov byte [es:650],5
    0x31, 0xff, //       130 xor di,di
    0xb9, 0x03, 0x00, // 132 mov cx,3
    0x88, 0xd8, //       135 mov al,bl
    0xf3, 0xaa, //       137 rep stosb
    0xc3, //             139 ret
];

fn painter(planted: &str) -> Program {
    Program::new("painter.s", &PAINTER.replace("; PLANT", planted))
}

fn dots() -> Program {
    let mut program = Program::new("dots.com", "");
    fs::write(&program.request.scene, DOTS).unwrap();
    program.request = program.request.set("cycles", 3000);
    program
}

/// `painter.s:N` for the line with this comment.
fn at(mark: &str) -> String {
    format!("painter.s:{}", PAINTER.lines().position(|line| line.ends_with(mark)).unwrap() + 1)
}

#[test]
fn steps_go_into_over_and_out_of_calls_both_ways() {
    let program = painter("");
    let mut console = Console::new(program.debug(5));
    expect(&mut console, &format!("until {}", at("CALL")), &["bsr", &at("CALL")]);
    for (command, mark) in [
        ("over", "AFTER"),
        ("back over", "CALL"),
        ("cpu", "INNER"),
        ("cpu", "PICK"),
        ("out", "WRITE"),
        ("back cpu 4", "PICK"),
        ("back out", "INNER"),
        ("back out", "CALL"),
    ] {
        expect(&mut console, command, &["frame 5", &at(mark)]);
    }
    expect(&mut console, "cpu 2", &[&at("PICK")]);
    expect(&mut console, "stack", &[&at("PICK"), &at("INNER"), &at("CALL")]);
    expect(&mut console, "source", &["; PICK"]);
    expect(&mut console, "disasm pick 4", &["move.w", "rts"]);
    expect(&mut console, "regs a6 pc", &["a6  $00dff000", "pc"]);
}

#[test]
fn watchpoints_conditions_and_interrupts_stop_both_ways() {
    let mut console = Console::new(painter("").debug(5));
    expect(&mut console, "watch sky+2", &["breakpoint 1"]);
    expect(&mut console, "continue", &["frame 5", "written from", &at("WRITE")]);
    expect(&mut console, "back continue", &["frame 4", &at("WRITE")]);
    expect(&mut console, "delete", &["no breakpoints"]);
    expect(&mut console, "until interrupt 3", &["frame 5", &at("TICK")]);
    expect(&mut console, &format!("until {} if d1.w == 9", at("WRITE")), &[&at("WRITE")]);
    expect(&mut console, "mem frames 2", &["0009"]);
}

#[test]
fn why_leads_from_a_pixel_to_the_instruction_that_wrote_its_move() {
    let mut console = Console::new(painter("").debug(5));
    expect(&mut console, "why 300 200", &["MOVE COLOR00", "sky", "by the CPU", &at("WRITE")]);
    expect(&mut console, "why 300 20", &["#ffffff", "loaded with the program", &at("WHITE")]);
}

#[test]
fn why_names_the_instructions_behind_a_pixel_and_its_dac_entry() {
    let mut debugger = dots().debug(5);
    let start = 16 * debugger.computer().unwrap().register("cs").unwrap().value;
    let (x, y) =
        (10 * debugger.log().picture.width() / 320, 2 * debugger.log().picture.height() / 200);
    let mut inquiry = debugger.why(x, y).unwrap();
    inquiry.finish(&mut debugger).unwrap();
    let report = inquiry.report(&debugger);
    assert!(report.contains("#ff0000"), "{report}");
    let places: Vec<_> = inquiry.clues.iter().map(|clue| clue.place().unwrap()).collect();
    assert_eq!(
        places,
        [0x114, 0x12a].map(|it| rasterbox_debug::Place::Code(start + it)),
        "{report}"
    );
}

#[test]
fn an_x86_call_is_stepped_over_and_is_on_the_stack() {
    let debugger = dots().debug(5);
    let start = 16 * debugger.computer().unwrap().register("cs").unwrap().value;
    let address = |offset: u32| format!("${:06x}", start + offset);
    let mut console = Console::new(debugger);
    expect(&mut console, "watch $a028a", &["the byte at"]);
    expect(&mut console, "continue", &[&format!("written from {}", address(0x12a))]);
    expect(&mut console, "stack", &[&address(0x130), &address(0x125)]);
    expect(&mut console, "out", &[&address(0x128), "jmp"]);
    expect(&mut console, "regs di cx", &["di  $0003", "cx  $0000"]);
    expect(&mut console, "back over", &[&address(0x125), "call"]);
}

#[test]
fn the_x87s_stack_is_listed_with_the_registers() {
    let program = dots();
    // fld1, fldpi, and a loop.
    fs::write(&program.request.scene, [0xd9, 0xe8, 0xd9, 0xeb, 0xeb, 0xfe]).unwrap();
    expect(&mut Console::new(program.debug(1)), "regs cpu", &["st0 3.14159265", "st1 1.0"]);
}

#[test]
fn check_names_the_write_that_does_not_wait_for_the_blitter() {
    let blit = "move.l #$01000000,$40(a6)\n move.l #buffer,$54(a6)\n move.w #$1914,$58(a6)";
    let found = |between: &str| {
        let program = painter(&format!("{blit}\n{between}\n move.w #0,$66(a6)"));
        let mut check = rasterbox_debug::Check::new(&program.scene(), &[], 0..6).unwrap();
        while check.advance().unwrap() {}
        let line = |place| SourceMap::line_of(check.sources(), place).unwrap().text;
        check.findings().iter().map(|it| (it.rule, line(&it.place))).collect::<Vec<_>>()
    };
    assert_eq!(found(""), [(Rule::BlitterBusy, "move.w #0,$66(a6)".to_owned())]);
    let wait = ".busy: btst #6,2(a6)\n bne.s .busy";
    assert_eq!(found(wait), []);
    // The blit clears 4,000 bytes from the start of the buffer.
    let ahead = "move.b #1,buffer+3001";
    assert_eq!(found(&format!(" {ahead}\n{wait}")), [(Rule::BlitterBusy, ahead.to_owned())]);
    assert_eq!(found(&format!("{wait}\n {ahead}")), []);
}

#[test]
fn the_debugger_stops_at_an_exception_that_nothing_handles() {
    let program = painter("divu #0,d1");
    let mut debugger = program.debug(0);
    assert_eq!(debugger.run(Forwards, 10).unwrap(), Stop::Failure);
    assert_eq!(debugger.current_line().unwrap().text, "divu #0,d1");
    assert!(debugger.failure().unwrap().to_string().contains("zero"));
}

#[test]
fn a_real_program_sees_edits_and_cannot_undo_them() {
    let colour = |console: &mut Console, rgb| expect(console, "why 300 200", &[rgb]);
    let mut console = Console::new(painter("").debug(5));
    expect(&mut console, "poke frames 0 0", &["0000"]);
    expect(&mut console, "revert", &[]);
    expect(&mut console, "poke clicks $0f 0", &["0f00"]);
    colour(&mut console, "#ff00");
    expect(&mut console, "edit sky COLOR00,$0f0", &["$00f0"]);
    expect(&mut console, "frame 3", &["frame 8"]);
    colour(&mut console, "#00ff00");
}

#[test]
fn a_frames_time_adds_up_and_is_spent_in_the_waiting_loop() {
    let debugger = painter("").debug(5);
    let code = Profile::of(debugger.log(), debugger.sources()).code.unwrap();
    let spent: f64 = code.by_symbol.iter().map(|share| share.clocks).sum();
    assert_eq!(code.clocks, 227 * 313);
    assert!((spent - f64::from(code.clocks)).abs() < 20.0, "{spent}");
    assert_eq!(code.by_symbol[0].name, "wait");
    let pick = code.by_symbol.iter().find(|share| share.name == "pick").unwrap();
    // 16, 16, 8 and 16 CPU cycles in Motorola's tables, and two of them to a colour clock.
    assert_eq!((pick.instructions, pick.clocks - pick.stalled as f64), (4, 28.0));
}

/// The CPU, a sample of its memory, and the chips.
fn whole_state(debugger: &Debugger) -> impl PartialEq + use<> {
    let computer = debugger.computer().unwrap();
    let around = |address: u32| address.saturating_sub(0x200)..address + 0x200;
    let addresses = around(computer.pc()).chain(around(computer.stack())).chain(0..0x500);
    let memory: Vec<_> = addresses.map(|address| debugger.peek(address)).collect();
    let chips = debugger.chips();
    let pixels: Vec<_> = (0..0x400).map(|address| chips.byte(address)).collect();
    (computer.registers(), memory, pixels, chips.palette(), chips.bus().beam())
}

#[test]
fn any_steps_back_and_forward_again_give_the_same_machine() {
    let strides =
        [Stride::Cpu, Stride::Cpu, Stride::Instruction, Stride::Line, Stride::Over, Stride::Frame];
    for (mut program, button) in
        [(painter(""), "mouse-left"), (painter("").on(Model::Aga), "mouse-left"), (dots(), "space")]
    {
        let untouched = program.plain_picture(9);
        let button: Button = button.parse().unwrap();
        program.request.inputs.add(4, Input::Press(button));
        program.request.inputs.add(7, Input::Release(button));
        assert!(program.plain_picture(9) != untouched, "the input changes the picture");

        let mut random = Xoshiro256PlusPlus::seed_from_u64(17);
        let (mut debugger, mut seen, mut pictures) = (program.debug(5), Vec::new(), HashMap::new());
        for _ in 0..40 {
            let stride = *strides.choose(&mut random).unwrap();
            let is_early = debugger.moment().frame < random.random_range(3..9);
            let count = random.random_range(1..if stride == Stride::Cpu { 3000 } else { 3 });
            debugger.patience = 2;
            debugger.step(stride, if is_early { Forwards } else { Backwards }, count).unwrap();
            let (moment, log) = (debugger.moment(), debugger.log());
            if debugger.is_at_cpu_instruction() {
                let executed = log.code.executed[log.code.index_at(moment).unwrap()];
                assert_eq!(debugger.computer().unwrap().pc(), executed.address, "at {moment:?}");
            }
            let plain =
                pictures.entry(moment.frame).or_insert_with(|| program.plain_picture(moment.frame));
            assert!(*plain == log.picture, "frame {}", moment.frame);
            seen.push((moment, whole_state(&debugger)));
        }
        for (moment, state) in seen.iter().rev() {
            debugger.go_to(Moment::start_of(moment.frame)).unwrap();
            debugger.go_to(*moment).unwrap();
            assert!(whole_state(&debugger) == *state, "at {moment:?}");
        }
    }
}
