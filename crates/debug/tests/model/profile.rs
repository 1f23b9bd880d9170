use rasterbox_debug::profile;

use super::*;

#[test]
fn counts_the_slots_that_the_hardware_manual_implies() {
    let program = Program::trace(BLIT);
    let frame = profile(&program.scene(), 1).unwrap();
    let dma = frame.dma.unwrap();
    assert_eq!((frame.cpu_memory_bytes, frame.cpu_register_writes, frame.blits), (0, 3, 1));
    assert_eq!(
        (dma.slots.refresh, dma.slots.bitplanes, dma.slots.blitter),
        (4 * 313, 20 * 256, 20)
    );
    assert_eq!((dma.slots.sprites, dma.slots.audio, dma.slots.total()), (0, 0, 227 * 313));
    // Two words for each of five instructions, and one read as the list restarts.
    assert_eq!((dma.copper_instructions, dma.slots.copper), (5, 11));
    assert_eq!((dma.last_blit_end_line, dma.cpu_fits), (Some(0), true));

    let first = profile(&program.scene(), 0).unwrap();
    assert_eq!((first.cpu_memory_bytes, first.cpu_register_writes, first.blits), (22, 7, 0));
}

/// An idle frame has 223 free slots a line, and a CPU gets every second one: about 35,000.
#[test]
fn says_whether_the_cpus_writes_fit() {
    for (machine, bytes, fits) in
        [("ocs", 68_000, true), ("ocs", 72_000, false), ("aga", 136_000, true)]
    {
        let program =
            Program::trace(&format!("rasterbox-trace 1\nmachine {machine}\nfill 0 {bytes:x} 1\n"));
        assert_eq!(profile(&program.scene(), 0).unwrap().dma.unwrap().cpu_fits, fits, "{bytes}");
    }
}

#[test]
fn the_vga_has_bytes_and_port_writes() {
    let frame = profile(&Program::trace(VGA_SPLIT).scene(), 0).unwrap();
    assert_eq!((frame.cpu_memory_bytes, frame.cpu_register_writes, frame.dma), (64_000, 8, None));
}
