//! The libraries, devices and resources that can be opened.
//!
//! Those that come with an Amiga all open, since programs open more than they call. A call that
//! the stand-in lacks stops the program.

use std::sync::LazyLock;

use super::layout::*;
use super::{System, rom};

/// That of Kickstart 3.1, on both machines.
pub(super) const VERSION: u16 = 40;

const JMP: u16 = 0x4ef9;
/// Room for the fields that programs read or write after a base.
const BASE_BYTES: u32 = 640;

const NAMES: &str = "exec.library expansion.library graphics.library dos.library \
    intuition.library utility.library layers.library diskfont.library icon.library \
    gadtools.library asl.library keymap.library mathffp.library mathtrans.library \
    mathieeesingbas.library mathieeesingtrans.library mathieeedoubbas.library \
    mathieeedoubtrans.library trackdisk.device input.device keyboard.device audio.device \
    timer.device console.device gameport.device ciaa.resource ciab.resource misc.resource \
    potgo.resource disk.resource";

pub(super) struct Library {
    pub name: &'static str,
    /// The name without its ending. Both CIA resources are `cia`.
    pub stem: &'static str,
    /// By their places in the jump table, from 1. Those with no known name are empty.
    functions: Vec<&'static str>,
}

pub(super) static LIBRARIES: LazyLock<Vec<Library>> =
    LazyLock::new(|| NAMES.split(' ').map(Library::new).collect());

impl Library {
    fn new(name: &'static str) -> Self {
        const FEWEST_FUNCTIONS: usize = 64;
        let stem =
            if name.starts_with("cia") { "cia" } else { &name[..name.find('.').unwrap_or(0)] };
        let of_devices = [("BeginIO", -30), ("AbortIO", -36)].into_iter();
        let of_devices = of_devices.filter(|_| name.ends_with(".device"));
        let mut functions = vec![""; FEWEST_FUNCTIONS];
        for (function, offset) in assembler::system::functions(stem).chain(of_devices) {
            let place = offset.unsigned_abs() as usize / 6;
            functions.resize(functions.len().max(place + 1), "");
            functions[place] = function;
        }
        Library { name, stem, functions }
    }

    pub fn function(&self, offset: i32) -> Option<&'static str> {
        self.functions.get(offset.unsigned_abs() as usize / 6).copied().filter(|it| !it.is_empty())
    }

    /// The bytes before the base, which make it a multiple of 4.
    fn table_bytes(&self) -> u32 {
        (6 * self.functions.len() as u32).next_multiple_of(4)
    }

    pub fn bytes(&self) -> u32 {
        self.table_bytes() + BASE_BYTES
    }

    /// Its type as a node, and its list in ExecBase.
    fn kind(&self) -> (u8, u32) {
        match self.name.rsplit('.').next() {
            Some("device") => (NT_DEVICE, DEVICE_LIST),
            Some("resource") => (NT_RESOURCE, RESOURCE_LIST),
            _ => (NT_LIBRARY, LIB_LIST),
        }
    }
}

impl System {
    /// The base of what has this name in one of exec's lists. It is made when first asked for.
    pub(super) fn open(&mut self, list: u32, name: &str) -> Option<u32> {
        let name = name.rsplit([':', '/']).next().unwrap_or(name);
        if let found @ 1.. = self.find_name(self.bases.exec + list, name) {
            return Some(found);
        }
        let number = LIBRARIES.iter().position(|it| it.name == name && it.kind().1 == list)?;
        let start = self.alloc(LIBRARIES[number].bytes(), MEMF_CLEAR)?;
        let base = self.write_jump_table(number, start);
        self.enlist(number, base)?;
        Some(base)
    }

    /// Returns the base.
    pub(super) fn write_jump_table(&mut self, number: usize, start: u32) -> u32 {
        let library = &LIBRARIES[number];
        let base = start + library.table_bytes();
        for (place, function) in (0..).zip(&library.functions).skip(1) {
            let in_rom = rom::find(&format!("{}_{function}", library.stem));
            let entry = base - 6 * place;
            self.set_word(entry, JMP);
            self.set_long(entry + 2, in_rom.unwrap_or(rom::function(number, 6 * place as i32)));
        }
        base
    }

    pub(super) fn enlist(&mut self, number: usize, base: u32) -> Option<()> {
        let library = &LIBRARIES[number];
        let (name, (kind, list)) = (self.new_string(library.name)?, library.kind());
        self.set_byte(base + LN_TYPE, kind);
        self.set_long(base + LN_NAME, name);
        self.set_word(base + LIB_NEGSIZE, library.table_bytes() as u16);
        self.set_word(base + LIB_POSSIZE, BASE_BYTES as u16);
        self.set_word(base + LIB_VERSION, VERSION);
        self.set_long(base + LIB_IDSTRING, name);
        self.add_tail(self.bases.exec + list, base);
        Some(())
    }

    /// Points an entry of a jump table elsewhere, and says where it led.
    pub(super) fn set_function(&mut self, entry: u32, address: u32) -> u32 {
        let old = self.long(entry.wrapping_add(2));
        self.set_word(entry, JMP);
        self.set_long(entry.wrapping_add(2), address);
        self.hardware.clear_cache();
        old
    }
}
