//! The steps that a script makes on the bus.

use bus::Model::{Aga, Ocs, Vga};

use crate::rig::{Rig, passes};

#[test]
fn start_runs_once_and_frame_once_a_frame() {
    let source =
        "vga.out(1, 0) function start() vga.out(2, 0) end function frame(n) vga.out(3, n) end";
    let trace = Rig::new(Vga, source).run(2).trace();
    assert_eq!(trace, ["out 001 00", "out 002 00", "out 003 00", "frame", "out 003 01", "frame"]);
}

#[test]
fn a_main_loop_can_poll_the_retrace_bit() {
    let source = "local n = 0 while true do
        while vga.input(0x3da) & 8 ~= 0 do end
        while vga.input(0x3da) & 8 == 0 do end
        n = n + 1
        vga.color(0, n * 4) end";
    assert_eq!(Rig::new(Vga, source).run(4).pixel(0, 0), 12);
}

#[test]
fn a_main_loop_can_poll_the_amiga_beam() {
    let source = "repeat until amiga.get 'VHPOSR' >> 8 == 144 amiga.set('color00', 0xf00)";
    let mut rig = Rig::new(Ocs, source);
    rig.run(1);
    assert_eq!([rig.pixel(0, 99), rig.pixel(0, 100)], [0, 0xff0000]);
}

#[test]
fn vga_calls_make_their_steps() {
    let mut rig = passes(
        Vga,
        "vga.outw('CRTC', 0x2813) vga.set('sequencer.map_mask', 15) vga.colors({ 0xff8004 }, 7)
         vga.set('attribute.PEL_PANNING', 2) wait.clocks(5.9) wait.line(16) wait.frame(2)",
    );
    let expected = "outw 3d4 2813, outw 3c4 0f02, out 3c8 07, out 3c9 3f, out 3c9 20, out 3c9 01, \
                    in 3da, delay 3, out 3c0 33, out 3c0 02, delay 5, line 10, frame, frame";
    assert_eq!(rig.trace().join(", "), expected);
}

#[test]
fn amiga_registers_go_by_name_offset_or_address() {
    let source = "amiga.set('BPL1PT', 0x12345) amiga.set(0x108, -2) amiga.set(0xdff180, 0xfff)";
    let expected = ["reg 0e0 0001", "reg 0e2 2345", "reg 108 fffe", "reg 180 0fff"];
    assert_eq!(passes(Ocs, source).trace(), expected);
}

#[test]
fn memory_takes_strings_and_lists_from_0_or_1() {
    let mut rig = passes(
        Aga,
        "memory.write(0x10, 'AB')
         memory.write(0x20, { 1, -1, 2.9 })
         memory.write(0x30, { [0] = 5, 6 })
         memory.write_words(0x40, { 0x1234 })
         memory.fill(0x50, 3, 257)
         assert(memory.peek(0x41) == 0x34)",
    );
    let expected = "mem 000010 4142, mem 000020 01ff02, mem 000030 0506, mem 000040 1234, \
                    fill 000050 3 01";
    assert_eq!(rig.trace().join(", "), expected);
}

#[test]
fn each_step_names_its_lua_line() {
    let source = "local function paint()
          amiga.set('COLOR00', 1)
        end
        paint()
        pcall(wait.line, 5)
        require 'lib.slow'
        function frame()
        end";
    let steps = Rig::new(Ocs, source).run(2).steps();
    let origins: Vec<String> = steps.iter().map(|step| step.origin.to_string()).collect();
    assert_eq!(origins, ["main.lua:2", "main.lua:5", "lib/slow.lua:2", "main.lua:7"]);
}
