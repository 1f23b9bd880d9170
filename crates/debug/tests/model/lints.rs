//! Each rule fires on the line marked `HERE`, and stays quiet once the mistake is mended.

use rasterbox_debug::{Place, Rule, SourceMap, check};

use super::*;

const FRAMES: u64 = 4;
const END: &str = "\n dc.w $ffff,$fffe\n";
const ONE_PLANE: &str = " dc.w DIWSTRT,$2c81, DIWSTOP,$2cc1, DDFSTRT,$38, DDFSTOP,$d0";
const BIG_BLIT: &str = " dc.w BLTCON0,$0100, BLTDPTH,1, BLTDPTL,0, BLTSIZE,$4014";

/// The rules that fire, each with its line.
fn findings(program: &Program) -> Vec<(Rule, u32)> {
    let scene = program.scene();
    let line = |place| match place {
        Place::Copper(address) | Place::Code(address) => {
            SourceMap::of(&scene).line(address).map_or(0, |it| it.line)
        }
        Place::Cpu(origin) => origin.line(),
    };
    check(&scene, FRAMES).unwrap().into_iter().map(|it| (it.rule, line(it.place))).collect()
}

#[track_caller]
fn fires(rule: Rule, program: &Program) {
    let text = fs::read_to_string(&program.request.scene).unwrap();
    let line = text.lines().position(|line| line.contains("HERE")).unwrap() as u32 + 1;
    assert_eq!(findings(program), [(rule, line)]);
}

#[track_caller]
fn is_quiet(program: &Program) {
    assert_eq!(findings(program), []);
}

fn list(lines: &[&str]) -> Program {
    Program::copper(&(lines.join("\n") + END))
}

fn steps(machine: &str, steps: &str) -> Program {
    Program::trace(&format!("rasterbox-trace 1\nmachine {machine}\n{steps}\n"))
}

#[test]
fn a_list_with_no_end() {
    let open = " dc.w $5007,$fffe\n dc.w COLOR00,$f00 ; HERE";
    for model in [Model::Ocs, Model::Aga] {
        fires(Rule::NoEnd, &Program::copper(open).on(model));
        fires(Rule::NoEnd, &Program::copper(&format!("{open}\n dc.b 'Hello, copper'")).on(model));
        is_quiet(&list(&[open]).on(model));
    }
}

#[test]
fn a_copper_with_no_list_is_forgiven_only_at_start_up() {
    assert_eq!(findings(&steps("ocs", "reg 096 8280")), [(Rule::NoEnd, 0)]);
    is_quiet(&steps("ocs", "reg 096 8280\nframe\nmem 100 fffffffe\nreg 082 100"));
}

#[test]
fn a_wait_that_is_already_passed() {
    fires(
        Rule::WaitPassed,
        &list(&[" dc.w $8007,$fffe", " dc.w $5007,$fffe ; HERE", " dc.w $6007,$fffe"]),
    );
    fires(Rule::WaitPassed, &list(&[" dc.w $8081,$fffe", " dc.w $8041,$fffe ; HERE"]));
    is_quiet(&list(&[" dc.w $5007,$fffe", " dc.w $8007,$fffe", " dc.w $8007,$fffe"]));
}

#[test]
fn a_forgotten_wrap_at_line_255() {
    let program = list(&[" dc.w $f007,$fffe", " dc.w $1007,$fffe ; HERE"]);
    fires(Rule::WaitPassed, &program);
    assert!(check(&program.scene(), 1).unwrap()[0].message.contains("$ffdf,$fffe"));
    is_quiet(&list(&[" dc.w $f007,$fffe, $ffdf,$fffe, $0001,$fffe, $1007,$fffe"]));
}

#[test]
fn waits_that_a_blit_or_the_cpus_strobe_has_made_late_are_no_mistake() {
    is_quiet(&list(&[BIG_BLIT, " dc.w $0001,$0000, $1007,$fffe"]));
    is_quiet(&steps("ocs", "mem 0 2007fffefffffffe\nreg 096 8280\nloop\nline 80\nreg 088 0"));
}

#[test]
fn a_wait_that_is_never_reached() {
    fires(Rule::WaitNeverReached, &list(&[" dc.w $ffdf,$fffe", " dc.w $4007,$fffe ; HERE"]));
    let late_wrap = [" dc.w $ffd1,$fffe", " dcb.l 8,$01800000", " dc.w $ffdf,$fffe ; HERE"];
    fires(Rule::WaitNeverReached, &list(&late_wrap));
    is_quiet(&list(&[" dc.w $ffdf,$fffe", " dc.w $3807,$fffe"]));
}

#[test]
fn a_protected_register() {
    let program = steps("ocs", "mem 0 01800f0000400000fffffffe\nreg 096 8280");
    let found = check(&program.scene(), FRAMES).unwrap();
    assert_eq!(
        (found.len(), found[0].rule, &found[0].place),
        (1, Rule::ProtectedRegister, &Place::Copper(4))
    );
    assert_eq!(found[0].frames, FRAMES);
    is_quiet(&steps("ocs", "mem 0 01800f0000400000fffffffe\nreg 02e 2\nreg 096 8280"));

    let lines = [" dc.w COLOR00,0", " dc.w POTGO,1 ; HERE"];
    fires(Rule::ProtectedRegister, &list(&lines).on(Model::Ocs));
    is_quiet(&list(&lines).on(Model::Aga));
}

/// A line has 227 clocks, and a MOVE takes 4.
#[test]
fn more_moves_than_fit_their_line() {
    let with = |moves: u32| {
        let moves = format!(" dcb.l {moves},$01800f00");
        list(&[
            " dc.w $5007,$fffe",
            &moves,
            " dc.w $5107,$fffe ; HERE",
            &moves,
            " dc.w $5207,$fffe",
        ])
    };
    fires(Rule::TooManyMoves, &with(60));
    is_quiet(&with(54));
    is_quiet(&list(&[" dc.w $5007,$fffe", " dcb.l 20,$01800f00", " dc.w $5007,$fffe"]));
}

#[test]
fn bitplane_pointers_that_are_not_reloaded() {
    let planes_on = " dc.w BPLCON0,$1200 ; HERE";
    fires(Rule::PointersNotReloaded, &list(&[ONE_PLANE, planes_on]));
    let two_planes = " dc.w BPL1PTH,1, BPL1PTL,0\n dc.w BPLCON0,$2200 ; HERE";
    fires(Rule::PointersNotReloaded, &list(&[ONE_PLANE, two_planes]));
    is_quiet(&list(&[ONE_PLANE, " dc.w BPL1PTH,1, BPL1PTL,0", planes_on]));
    is_quiet(&list(&[
        ONE_PLANE,
        planes_on,
        " dc.w $ffdf,$fffe, $3007,$fffe, BPL1PTH,1, BPL1PTL,0",
    ]));
    is_quiet(&list(&[ONE_PLANE, " dc.w BPL1MOD,-40", planes_on]));
    let low_word = |value| format!(" dc.w BPL1PTL,{value} ; HERE\n dc.w BPLCON0,$1200");
    fires(Rule::PointersNotReloaded, &list(&[ONE_PLANE, &low_word("$f000")]));
    is_quiet(&list(&[ONE_PLANE, &low_word("$1000")]));

    let set_once =
        "reg 08e 2c81\nreg 090 2cc1\nreg 092 38\nreg 094 d0\nreg 100 1200\nreg 096 8300\n";
    fires(Rule::PointersNotReloaded, &steps("ocs", &format!("{set_once}reg 0e2 1000 # HERE")));
}

#[test]
fn a_blitter_register_written_while_it_is_busy() {
    let next = " dc.w BLTCON1,0 ; HERE\n dc.w BLTDMOD,0";
    fires(Rule::BlitterBusy, &list(&[BIG_BLIT, next]));
    is_quiet(&list(&[BIG_BLIT, " dc.w $0001,$0000", next]));

    let start = "reg 096 8240\nreg 040 0100\nreg 058 4014\n";
    fires(Rule::BlitterBusy, &steps("ocs", &format!("{start}reg 056 0 # HERE")));
    is_quiet(&steps("ocs", &format!("{start}blit\nreg 056 0")));
}

#[test]
fn a_pointer_outside_chip_ram() {
    let high = [" dc.w COLOR00,0", " dc.w BPL1PTH,8 ; HERE"];
    fires(Rule::OutsideMemory, &list(&high).on(Model::Ocs));
    is_quiet(&list(&high).on(Model::Aga));
    fires(Rule::OutsideMemory, &list(&[" dc.w AUD0LCH,$c0 ; HERE"]).on(Model::Aga));
    fires(Rule::OutsideMemory, &steps("ocs", "reg 054 8 # HERE\nreg 040 0100\nreg 058 41"));
    is_quiet(&steps("ocs", "reg 050 ffff\nreg 040 0b00\nreg 042 1\nreg 058 42"));
}

#[test]
fn aga_registers_on_ocs() {
    for words in
        ["FMODE,3", "BPLCON3,$2000", "BPLCON4,$1000", "BPL7PTL,0", "BPLCON0,$0210, BPLCON0,0"]
    {
        let lines = [" dc.w COLOR00,0", &format!(" dc.w {words} ; HERE")];
        fires(Rule::AgaOnOcs, &list(&lines).on(Model::Ocs));
        is_quiet(&list(&lines).on(Model::Aga));
    }
    is_quiet(&list(&[" dc.w FMODE,0, BPLCON3,$0c00, BPLCON4,$0011, NOOP,0"]).on(Model::Ocs));
}

#[test]
fn the_vgas_lost_writes() {
    fires(Rule::DacLevel, &steps("vga", "out 3c8 0\nout 3c9 3f\nout 3c9 40 # HERE"));
    fires(Rule::ProtectedCrtc, &steps("vga", "outw 3d4 0d06 # HERE"));
    is_quiet(&steps("vga", "outw 3d4 0e11\noutw 3d4 0d06\nout 3c8 ff\nout 3c9 3f"));
}

#[test]
fn a_script_is_told_its_line() {
    let script = "program { machines = { 'ocs' } }\namiga.set('FMODE', 3) -- HERE";
    fires(Rule::AgaOnOcs, &Program::new("demo.lua", script));
}

#[test]
fn the_debugger_has_the_current_frames_findings() {
    let program = list(&[ONE_PLANE, " dc.w BPLCON0,$1200"]);
    assert!(program.debug(0).findings().unwrap().is_empty());
    let found = program.debug(9).findings().unwrap();
    assert_eq!(found.iter().map(|it| it.rule).collect::<Vec<_>>(), [Rule::PointersNotReloaded]);
}

#[test]
fn a_wait_whose_bit_0_is_clear() {
    let program = Program::copper(include_str!("even-wait.s"));
    assert_eq!(findings(&program), [(Rule::EvenWait, 4)]);
    let message = &check(&program.scene(), FRAMES).unwrap()[0].message;
    assert!(message.contains("bit 0") && message.contains("MOVE"), "{message}");
}

#[test]
fn sprite_pointers_with_sprite_dma_off() {
    let pointers = " dc.w SPR0PTH,0\n dc.w SPR0PTL,ship ; HERE";
    let data = " dc.w $ffff,$fffe\nship: dc.w $5050,$5100, $ffff,0, 0,0";
    fires(Rule::SpriteDmaOff, &list(&[" dc.w DMACON,$0020", pointers, data]));
    is_quiet(&list(&[" dc.w DMACON,$8020", pointers, data]));
    is_quiet(&list(&[" dc.w DMACON,$0020, SPR0PTH,0, SPR0PTL,0"]));
}

#[test]
fn bitplane_pointers_that_were_never_filled_in() {
    let planes = |low| list(&[ONE_PLANE, " dc.w BPLCON0,$1200", " dc.w BPL1PTH,0 ; HERE", low]);
    fires(Rule::PointersNotSet, &planes(" dc.w BPL1PTL,0"));
    is_quiet(&planes(" dc.w BPL1PTL,$1000"));
}
