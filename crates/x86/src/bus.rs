//! What the CPU reaches outside its conventional memory.

/// Ports, and the addresses from `a0000` up. A `size` is 1, 2 or 4 bytes.
pub trait Bus {
    fn read(&mut self, address: u32, size: u32) -> u32;

    /// A byte, with no side effect. Instructions are fetched this way.
    fn peek(&self, address: u32) -> u8;

    /// Whether the byte never changes.
    fn is_rom(&self, address: u32) -> bool;

    fn write(&mut self, address: u32, size: u32, value: u32);

    /// The work of a repeated string instruction, at once.
    fn write_block(&mut self, address: u32, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.write(address, 1, byte.into());
        }
    }

    /// `time` is the tick in which the instruction started.
    fn input(&mut self, port: u16, size: u32, time: u64) -> u32;

    /// Returns whether the run must end, because something may now be due sooner than planned.
    fn output(&mut self, port: u16, size: u32, value: u32, time: u64) -> bool;

    /// While it is off, addresses past the megabyte wrap round to 0.
    fn is_a20_on(&self) -> bool;
}
