//! The CPU's bus: takes each read and write to what is at its address, one bus cycle at a time.

use bus::{AmigaBus as _, Bus as _, custom};
use m68k::AddressBus;

use super::cache::Cache;
use super::clock::{Clock, Cycle};
use super::devices::Devices;
use super::journal::Journal;
use super::memory::{ADDRESS_MASK, Memory, Region};

/// What an instruction does, as far as a tape needs to know.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Read {
        address: u32,
        bytes: u8,
        data: u32,
    },
    Code {
        address: u32,
        word: u16,
    },
    /// Clocks in which the CPU leaves the bus alone.
    Work(u32),
    /// The clocks of the whole instruction, when nothing holds it up.
    End(u32),
}

/// All that the CPU is wired to, for the length of a run.
pub(super) struct CpuBus<'a> {
    pub devices: Devices<'a>,
    pub memory: &'a mut Memory,
    pub cache: &'a mut Cache,
    pub clock: Clock,
    pub journal: Journal,
    /// What the instruction has done so far, while a loop is taped.
    pub tape: Option<Vec<Event>>,
    /// Memory is 32 bits wide.
    pub wide: bool,
}

impl CpuBus<'_> {
    #[inline(always)]
    pub fn note(&mut self, event: Event) {
        #[cold]
        #[inline(never)]
        fn push(tape: &mut Vec<Event>, event: Event) {
            tape.push(event);
        }
        if let Some(tape) = &mut self.tape {
            push(tape, event);
        }
    }

    /// The word that the CPU would get, unless it is a 68020 that must ask memory for it.
    #[inline]
    pub fn peek_code(&self, address: u32) -> Option<u16> {
        if self.wide {
            return self.cache.get(address & !3).map(|long| half(long, address));
        }
        let region = self.memory.region(address);
        (!is_device(region)).then(|| self.load::<2>(region, address) as u16)
    }

    /// The data of a read whose time is accounted for, and which devices see at `time`.
    #[inline(always)]
    pub fn read_at(&mut self, time: u64, region: Region, address: u32, bytes: u8) -> u32 {
        if is_device(region) {
            self.devices.reach(time);
            return self.read_device(region, address, bytes.into());
        }
        match bytes {
            1 => self.load::<1>(region, address),
            2 => self.load::<2>(region, address),
            _ => self.load::<4>(region, address),
        }
    }

    #[inline(always)]
    fn read_and_note<const N: usize>(&mut self, address: u32) -> u32 {
        let data = self.read::<N, false>(address);
        self.note(Event::Read { address: address & ADDRESS_MASK, bytes: N as u8, data });
        data
    }

    /// One bus cycle, which reads `N` bytes at a multiple of `N`.
    #[inline(always)]
    fn read<const N: usize, const PREFETCH: bool>(&mut self, address: u32) -> u32 {
        let address = address & ADDRESS_MASK;
        let region = self.memory.region(address);
        let (cycle, clock) = (read_cycle(region, PREFETCH), &mut self.clock);
        let is_quick = match region {
            Region::Chip | Region::Slow => self.devices.quick_shared_cycle(clock, cycle).is_some(),
            Region::Fast | Region::Rom => self.devices.quick_private_cycle(clock, cycle),
            _ => false,
        };
        if !is_quick {
            return self.wait_and_read::<N>(address, region, cycle);
        }
        self.journal.record(self.load::<N>(region, address))
    }

    #[inline(never)]
    fn wait_and_read<const N: usize>(&mut self, address: u32, region: Region, cycle: Cycle) -> u32 {
        if let Some(data) = self.journal.answer() {
            return data;
        }
        if !self.devices.bus_cycle(&mut self.clock, cycle, region, address) {
            return self.journal.cut_off();
        }
        let data = match region {
            Region::Registers | Region::Cia => self.read_device(region, address, N),
            _ => self.load::<N>(region, address),
        };
        self.journal.record(data)
    }

    #[inline(always)]
    fn load<const N: usize>(&self, region: Region, address: u32) -> u32 {
        let chip_ram = self.devices.chips.chip_ram();
        let bytes = match region {
            Region::Chip => &chip_ram[address as usize & (chip_ram.len() - 1)..],
            _ => self.memory.bytes(region, address),
        };
        let mut long = [0; 4];
        long[4 - N..].copy_from_slice(bytes.first_chunk().unwrap_or(&[0; N]));
        u32::from_be_bytes(long)
    }

    /// One bus cycle, which writes `N` bytes at a multiple of `N`.
    #[inline(always)]
    fn write<const N: usize>(&mut self, address: u32, data: u32) {
        if self.journal.answer().is_some() {
            return;
        }
        let address = address & ADDRESS_MASK;
        let region = self.memory.region(address);
        let cycle = if is_device(region) { Cycle::Blocking } else { Cycle::PostedWrite };
        let is_quick =
            region == Region::Fast && self.devices.quick_private_cycle(&mut self.clock, cycle);
        if !is_quick && !self.devices.bus_cycle(&mut self.clock, cycle, region, address) {
            self.journal.cut_off();
            return;
        }
        self.journal.record(data);
        let bytes = &data.to_be_bytes()[4 - N..];
        self.store(region, address, bytes);
    }

    #[inline(always)]
    fn store(&mut self, region: Region, address: u32, bytes: &[u8]) {
        match region {
            Region::Chip => self.devices.chips.cpu_write(address, bytes),
            Region::Fast | Region::Slow => {
                self.memory.bytes_mut(region, address)[..bytes.len()].copy_from_slice(bytes)
            }
            Region::Registers | Region::Cia => return self.write_device(region, address, bytes),
            Region::Rom | Region::Nothing => return,
        }
        if self.devices.watched {
            self.devices.watch.cpu().wrote(self.devices.chips.beam(), address, bytes);
        }
    }

    /// The `m68k` crate stacks the fields of the 68000's frame for an address error in reverse.
    /// This puts them right, in no time: status, address, opcode, SR, PC.
    #[cold]
    pub fn mend_fault_frame(&mut self, stack: u32) {
        const STACKED_AT: [usize; 7] = [6, 4, 5, 3, 2, 0, 1];
        let places: [_; 7] = std::array::from_fn(|index| {
            let address = stack.wrapping_add(2 * index as u32) & ADDRESS_MASK & !1;
            (self.memory.region(address), address)
        });
        let words = places.map(|(region, address)| self.load::<2>(region, address) as u16);
        for ((region, address), from) in places.into_iter().zip(STACKED_AT) {
            if !is_device(region) {
                self.store(region, address, &words[from].to_be_bytes());
            }
        }
    }

    #[inline(always)]
    fn read_device(&mut self, region: Region, address: u32, bytes: usize) -> u32 {
        let devices = &mut self.devices;
        if region == Region::Cia {
            let lanes = address..address + bytes as u32;
            let data = lanes.fold(0, |data, lane| {
                data << 8 | u32::from(devices.peripherals.read_cia(lane, devices.chips))
            });
            // Reading a port changes nothing.
            if address >> 8 & 15 > 1 {
                devices.plan_event();
            }
            return data;
        }
        let offset = address as u16 & 0x1fe;
        if offset >= custom::DSKPTH {
            devices.forget();
        }
        let word = devices.peripherals.read_register(offset, devices.chips);
        let word = word.unwrap_or_else(|| devices.chips.cpu_read_register(offset));
        if bytes == 1 { word.to_be_bytes()[address as usize & 1].into() } else { word.into() }
    }

    #[inline(never)]
    fn write_device(&mut self, region: Region, address: u32, bytes: &[u8]) {
        let devices = &mut self.devices;
        if region == Region::Cia {
            for (lane, &byte) in (address..).zip(bytes) {
                devices.peripherals.write_cia(lane, byte, devices.chips);
            }
            return devices.plan_event();
        }
        // The CPU puts a byte on both halves of the bus, and the chips take both.
        let value = u16::from_be_bytes([bytes[0], bytes[bytes.len() - 1]]);
        let offset = address as u16 & 0x1fe;
        if devices.watched {
            devices.watch.writes_register(devices.chips, offset, value);
        }
        devices.peripherals.write_register(offset, value);
        devices.chips.cpu_write_register(offset, value);
        if !(custom::COLOR00..=custom::COLOR31).contains(&offset) {
            devices.forget();
        }
    }

    #[cold]
    fn read_odd_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes([self.read_byte(address), self.read_byte(address.wrapping_add(1))])
    }

    /// Whether a long word takes only one bus cycle.
    #[inline(always)]
    fn takes_long(&self, address: u32) -> bool {
        self.wide
            && address.is_multiple_of(4)
            && !is_device(self.memory.region(address & ADDRESS_MASK))
    }

    /// The 68020 reads its instructions as aligned long words.
    #[inline(always)]
    fn fetch(&mut self, address: u32) -> u32 {
        match self.cache.get(address) {
            Some(long) => self.journal.record(long),
            None => self.fill_cache(address & !3),
        }
    }

    #[inline(never)]
    fn fill_cache(&mut self, address: u32) -> u32 {
        let long = self.read::<4, true>(address);
        if self.journal.is_live() {
            self.cache.fill(address, long);
        }
        long
    }
}

/// The word at `address`, out of its aligned long word.
#[inline(always)]
fn half(long: u32, address: u32) -> u16 {
    (long >> (16 - 8 * (address & 2))) as u16
}

#[inline(always)]
fn is_device(region: Region) -> bool {
    matches!(region, Region::Registers | Region::Cia)
}

#[inline(always)]
pub(super) fn read_cycle(region: Region, prefetch: bool) -> Cycle {
    match region {
        _ if prefetch => Cycle::Prefetch,
        Region::Chip | Region::Slow => Cycle::SharedRead,
        _ => Cycle::Blocking,
    }
}

/// Only the 68020 comes here with a word at an odd address.
impl AddressBus for CpuBus<'_> {
    #[inline(never)]
    fn read_byte(&mut self, address: u32) -> u8 {
        self.read_and_note::<1>(address) as u8
    }

    #[inline(never)]
    fn read_word(&mut self, address: u32) -> u16 {
        if address % 2 == 1 {
            return self.read_odd_word(address);
        }
        self.read_and_note::<2>(address) as u16
    }

    #[inline(never)]
    fn read_long(&mut self, address: u32) -> u32 {
        if self.takes_long(address) {
            return self.read_and_note::<4>(address);
        }
        u32::from(self.read_word(address)) << 16
            | u32::from(self.read_word(address.wrapping_add(2)))
    }

    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8) {
        self.write::<1>(address, value.into());
    }

    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16) {
        if address % 2 == 1 {
            self.write_byte(address, (value >> 8) as u8);
            return self.write_byte(address.wrapping_add(1), value as u8);
        }
        self.write::<2>(address, value.into());
    }

    #[inline(never)]
    fn write_long(&mut self, address: u32, value: u32) {
        if self.takes_long(address) {
            return self.write::<4>(address, value);
        }
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address.wrapping_add(2), value as u16);
    }

    /// Only the 68020 comes here. The 68000's prefetch is a plain read.
    #[inline(always)]
    fn read_immediate_word(&mut self, address: u32) -> u16 {
        let address = address & ADDRESS_MASK;
        let long = match self.journal.answer() {
            Some(long) => long,
            None => self.fetch(address),
        };
        let word = half(long, address);
        self.note(Event::Code { address, word });
        word
    }

    fn read_immediate_long(&mut self, address: u32) -> u32 {
        let high = self.read_immediate_word(address);
        u32::from(high) << 16 | u32::from(self.read_immediate_word(address.wrapping_add(2)))
    }

    #[inline(always)]
    fn sync(&mut self, cpu_clocks: u32) {
        self.note(Event::Work(cpu_clocks));
        if self.journal.is_live() {
            self.clock.work(cpu_clocks);
        }
    }

    #[inline(always)]
    fn ipl_hold_sample(&mut self) {
        if self.journal.is_live() {
            self.clock.keep_sample();
        }
    }

    fn ipl_poll_internal(&mut self) {
        if self.journal.is_live() {
            self.clock.sample_now();
        }
    }

    fn ipl_release_sample(&mut self) {
        if self.journal.is_live() {
            self.clock.drop_sample();
        }
    }
}
