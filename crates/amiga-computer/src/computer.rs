//! The computer as the rest of Rasterbox sees it.

use amiga::Amiga;
use bus::{Model, custom};
use guest::{Computer, CpuRegister, Folder, Input, Status, Symbols};

use crate::cpu::{AmigaObserver, Exit, Unwatched, Watch, Watched};
use crate::formats::{self, Disk, Kind};
use crate::last_picture::LastPicture;
use crate::system::{System, Volume};

/// All that fits between chip RAM and the CIAs.
pub const MOST_FAST_KIB: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// An A500 for [`Model::Ocs`], and an A1200 for [`Model::Aga`].
    pub model: Model,
    pub fast_kib: u32,
}

/// An Amiga with a program in it. A snapshot is a `clone()`.
#[derive(Clone)]
pub struct AmigaComputer {
    system: System,
    last_picture: LastPicture,
    has_asked_for_aga: bool,
}

impl AmigaComputer {
    /// Switches on, with the executable loaded or the disk's boot block about to run.
    ///
    /// `name` is what the program finds as its own. An executable reads its files from `folder`.
    /// An error is a cause to print after the file's name.
    pub fn load(bytes: &[u8], name: &str, config: Config, folder: Folder) -> Result<Self, String> {
        if config.fast_kib > MOST_FAST_KIB {
            return Err(format!("an Amiga here has at most {MOST_FAST_KIB} KiB of fast RAM"));
        }
        let mut system = match Kind::of(bytes).ok_or_else(|| formats::why_not(bytes))? {
            Kind::Executable => {
                let mut system = System::new(config, Volume::Folder(folder));
                system.start_executable(bytes, name, "")?;
                system
            }
            Kind::Disk => {
                let disk = Disk::new(formats::unpack(bytes)?)?;
                let mut system = System::new(config, Volume::Disk(disk.clone()));
                system.start_disk(disk)?;
                system
            }
        };
        system.hardware.forget_writes();
        Ok(AmigaComputer { system, last_picture: LastPicture::default(), has_asked_for_aga: false })
    }

    pub fn chips(&self) -> &Amiga {
        &self.system.hardware.chips
    }

    /// For a debugger's edits, between runs.
    pub fn chips_mut(&mut self) -> &mut Amiga {
        &mut self.system.hardware.chips
    }

    /// As [`run`](Computer::run), slot by slot. The observer can end the run early.
    pub fn run_observed(&mut self, limit: u32, observer: &mut impl AmigaObserver) -> u32 {
        self.run_with(limit, &mut Watched(observer))
    }

    fn run_with(&mut self, limit: u32, watch: &mut dyn Watch) -> u32 {
        let (start, frame_end) = (self.chips().now(), self.chips().frame_end());
        let end = self.system.hardware.end_of_run(limit);
        let paints_all = end == frame_end && !watch.is_on();
        self.last_picture.run_starts(&mut self.system.hardware.chips, paints_all);
        loop {
            if self.system.status != Status::Running {
                self.system.hardware.run_chips_alone(end, watch);
                break;
            }
            match self.system.hardware.run(end, watch) {
                Exit::Done => break,
                Exit::SystemCall(_) => self.system.serve(),
                Exit::Halted => {
                    let cause = "the CPU has halted: it faulted while it took an exception";
                    let (_, address) = self.system.hardware.last_exception();
                    self.system.stop(cause.into(), address & 0xff_ffff);
                }
            }
            if matches!(self.system.status, Status::Ended(_)) {
                self.keep_last_picture();
            }
        }
        if self.chips().now() == frame_end && self.system.status == Status::Running {
            let is_own_list = self.system.shows_own_list();
            self.last_picture.frame_has_ended(&mut self.system.hardware.chips, is_own_list);
        }
        self.ask_for_aga();
        (self.chips().now() - start) as u32
    }

    fn keep_last_picture(&mut self) {
        match self.last_picture.frame.take() {
            Some(frame) => self.chips_mut().hold_picture(&frame),
            // A list that it left running goes on.
            None if self.system.shows_own_list() => {}
            None => self.system.explain_early_end(),
        }
    }

    fn ask_for_aga(&mut self) {
        let Some(offset) = self.chips().aga_write().filter(|_| !self.has_asked_for_aga) else {
            return;
        };
        self.has_asked_for_aga = true;
        let name = custom::ALL.iter().find(|known| known.1 == offset).map_or("", |known| known.0);
        self.system.warn(&format!(
            "the program seems to need `--machine aga`: it gives {name} a value that OCS ignores"
        ));
    }
}

impl Computer for AmigaComputer {
    fn run(&mut self, limit: u32) -> u32 {
        self.run_with(limit, &mut Unwatched)
    }

    fn status(&self) -> &Status {
        &self.system.status
    }

    fn input(&mut self, input: Input) {
        let now = self.chips().now();
        self.system.hardware.peripherals.input(input, now);
    }

    fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.system.console.printed)
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.system.warnings)
    }

    fn enable_audio(&mut self, sample_rate: u32) {
        self.chips_mut().enable_audio(sample_rate);
    }

    fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.chips_mut().take_audio()
    }

    fn pc(&self) -> u32 {
        self.system.hardware.pc()
    }

    fn registers(&self) -> Vec<CpuRegister> {
        self.system.hardware.registers()
    }

    fn flags(&self) -> String {
        self.system.hardware.flags()
    }

    fn peek(&self, address: u32) -> Option<u8> {
        self.system.hardware.peek(address)
    }

    fn poke(&mut self, address: u32, byte: u8) {
        self.system.hardware.poke(address, &[byte]);
        self.system.hardware.clear_cache();
    }

    fn disassemble(&self, address: u32) -> (String, u32) {
        const MOST_WORDS: u32 = 11;
        let word = |index| self.system.hardware.peek_word(address.wrapping_add(2 * index));
        let words: Vec<u16> = (0..MOST_WORDS).map(word).collect();
        let label = |address| match self.symbols().label_at(address)? {
            (name, 0) => Some(name.to_owned()),
            _ => None,
        };
        let instruction = assembler::disassemble(&words, address, &label);
        (instruction.text, instruction.bytes)
    }

    fn symbols(&self) -> &Symbols {
        &self.system.symbols
    }

    fn size_in_bytes(&self) -> usize {
        let picture = self.last_picture.frame.as_ref().map_or(0, |it| size_of_val(it.pixels()));
        self.system.hardware.size_in_bytes() + picture
    }
}
