//! Any accesses leave the VGA running.
#![no_main]

use bus::{Bus, VgaBus, Wait, port};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use vga::Vga;

#[derive(Arbitrary, Debug)]
enum Access {
    Out(u8, u8),
    OutW(u8, u16),
    In(u8),
    Fill(u32, u8, u8),
    Peek(u32),
    Delay(u16),
    Line(u16),
}

libfuzzer_sys::fuzz_target!(|accesses: Vec<Access>| {
    let port = |low: u8| port::ATTRIBUTE + u16::from(low % 32);
    let address = |any: u32| port::VIDEO_MEMORY - 0x100 + any % 0x2_0200;
    let mut vga = Vga::new();
    for access in accesses {
        match access {
            Access::Out(low, value) => vga.out(port(low), value),
            Access::OutW(low, value) => vga.outw(port(low), value),
            Access::In(low) => _ = vga.input(port(low)),
            Access::Fill(any, count, byte) => vga.fill(address(any), count.into(), byte),
            Access::Peek(any) => _ = vga.peek(address(any)),
            Access::Delay(clocks) => _ = vga.run(Wait::Delay(clocks.into()), u32::MAX),
            Access::Line(line) => _ = vga.run(Wait::Line(line), u32::MAX),
        }
    }
    assert!(!vga.run_frame().pixels().is_empty());
});
