//! The board as the CPU's bus, with an observer listening in.

use bus::{Bus as _, Step, VgaBus};

use super::{Board, VGA_PORTS};
use crate::PcObserver;

pub struct Wiring<'a> {
    pub board: &'a mut Board,
    pub observer: Option<&'a mut dyn PcObserver>,
}

impl Wiring<'_> {
    pub fn read_port(&mut self, port: u16, time: u64) -> u8 {
        self.announce(Step::In { port });
        self.board.read_port(port, time)
    }

    pub fn write_port(&mut self, port: u16, value: u8, time: u64) -> bool {
        self.announce(Step::Out { port, value });
        self.board.write_port(port, value, time)
    }

    fn announce(&mut self, step: Step) {
        if let Some(observer) = &mut self.observer {
            observer.before_port(self.board.vga.beam(), &step, &self.board.vga);
        }
    }

    /// Before an access of up to four bytes.
    fn catch_up(&mut self, port: u16, time: u64) {
        if (VGA_PORTS.start - 3..VGA_PORTS.end).contains(&port) {
            self.board.catch_up(time);
        }
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) {
        for (index, &byte) in (0..).zip(bytes) {
            self.board.store(address + index, byte);
        }
        if let Some(observer) = self.observer.as_mut().filter(|_| !bytes.is_empty()) {
            observer.wrote(self.board.vga.beam(), address, bytes);
        }
    }

    #[inline]
    fn read_byte(&mut self, address: u32) -> u8 {
        match self.board.vga.window().contains(&address) {
            true => self.board.vga.peek(address),
            false => self.board.peek(address),
        }
    }
}

impl x86::Bus for Wiring<'_> {
    fn read(&mut self, address: u32, size: u32) -> u32 {
        let first = self.read_byte(address).into();
        (1..size)
            .fold(first, |value, it| value | u32::from(self.read_byte(address + it)) << (8 * it))
    }

    fn peek(&self, address: u32) -> u8 {
        self.board.peek(address)
    }

    fn is_rom(&self, address: u32) -> bool {
        crate::is_rom(address)
    }

    fn write(&mut self, address: u32, size: u32, value: u32) {
        let (window, vga) = (self.board.vga.window(), &mut self.board.vga);
        match size {
            _ if self.observer.is_some() || address < window.start || address > window.end - 4 => {
                self.write_block(address, &value.to_le_bytes()[..size as usize]);
            }
            1 => vga.store(address, [value as u8]),
            2 => vga.store(address, (value as u16).to_le_bytes()),
            _ => vga.store(address, value.to_le_bytes()),
        }
    }

    #[inline(never)]
    fn write_block(&mut self, address: u32, bytes: &[u8]) {
        let window = self.board.vga.window();
        let [start, end] = [window.start, window.end]
            .map(|edge| bytes.len().min(edge.saturating_sub(address) as usize));
        self.write_ram(address, &bytes[..start]);
        if start < end {
            let (address, bytes, vga) =
                (address + start as u32, &bytes[start..end], &mut self.board.vga);
            vga.write(address, bytes);
            if let Some(observer) = &mut self.observer {
                observer.wrote_video(vga.beam(), &Step::Mem { address, bytes: bytes.into() }, vga);
            }
        }
        self.write_ram(address.wrapping_add(end as u32), &bytes[end..]);
    }

    fn input(&mut self, port: u16, size: u32, time: u64) -> u32 {
        self.catch_up(port, time);
        let byte = |it| u32::from(self.read_port(port.wrapping_add(it), time)) << (8 * it);
        (0..size as u16).map(byte).sum()
    }

    fn output(&mut self, port: u16, size: u32, value: u32, time: u64) -> bool {
        self.catch_up(port, time);
        (0..size as u16).zip(value.to_le_bytes()).fold(false, |must_end, (it, byte)| {
            self.write_port(port.wrapping_add(it), byte, time) | must_end
        })
    }

    fn is_a20_on(&self) -> bool {
        self.board.is_a20_on
    }
}
