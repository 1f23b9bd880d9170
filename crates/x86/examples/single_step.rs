//! Runs the real-mode cases of Daniel Balsom's <https://github.com/SingleStepTests/80286>, which were
//! recorded from a chip.
//!
//! ```sh
//! cargo run --release -p rasterbox-x86 --example single_step -- 80286/v1_real_mode
//! ```

#[path = "../tests/cpu/rig.rs"]
mod rig;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use rasterbox_x86::Register::{self, *};
use rasterbox_x86::{Exit, linear};
use rig::Rig;

/// In a case's order, before IP and FLAGS.
const REGISTERS: [Register; 12] = [Ax, Bx, Cx, Dx, Cs, Ss, Ds, Es, Sp, Bp, Si, Di];
const SS: usize = 5;
const SP: usize = 8;
const IP: usize = 12;
const FLAGS: usize = 13;
const PREFIXES: [u8; 7] = [0x26, 0x2e, 0x36, 0x3e, 0xf0, 0xf2, 0xf3];
const FAILED: &str = "FAILED";

#[derive(Clone, Default)]
struct State {
    registers: [u16; 14],
    memory: BTreeMap<u32, u8>,
}

#[derive(Default)]
struct Case {
    name: String,
    /// The instruction, and a `hlt`.
    bytes: Vec<u8>,
    before: State,
    after: State,
    exception: Option<u8>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder v1_real_mode")?);
    let metadata: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("metadata.json"))?)?;
    let mut counts = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let Some(form) = path.file_name().and_then(|it| it.to_str()?.strip_suffix(".MOO.gz"))
        else {
            continue;
        };
        let about = match form.split_once('.') {
            Some((opcode, reg)) => &metadata["opcodes"][opcode]["reg"][reg],
            None => &metadata["opcodes"][form],
        };
        // A 286 cannot set the top four flags in real mode.
        let defined_flags = about["flags-mask"].as_u64().unwrap_or(0xffff) as u16 & 0x0fff;
        let mut file = Vec::new();
        flate2::read::GzDecoder::new(File::open(&path)?).read_to_end(&mut file)?;
        for (_, chunk) in chunks(&file).filter(|(tag, _)| tag == b"TEST") {
            let case = read_case(&chunk[4..]);
            let verdict = match (run(&case, defined_flags), case.excuse()) {
                (Ok(()), _) => "passed",
                (Err(_), Some(excuse)) => excuse,
                (Err(difference), None) => {
                    println!(
                        "{form} #{} {} {:02x?}: {difference}",
                        long(chunk),
                        case.name,
                        case.bytes
                    );
                    FAILED
                }
            };
            *counts.entry(verdict).or_insert(0) += 1;
        }
    }
    counts.iter().for_each(|(verdict, count)| println!("{count:8} {verdict}"));
    if counts.contains_key(FAILED) || counts.is_empty() {
        Err("not all passed".into())
    } else {
        Ok(())
    }
}

impl Case {
    /// Why this CPU is meant to do otherwise.
    fn excuse(&self) -> Option<&'static str> {
        let prefixes = self.bytes.iter().take_while(|byte| PREFIXES.contains(byte)).count();
        let memory = &self.before.memory;
        let wraps = memory.keys().any(|at| at % 16 == 0 && memory.contains_key(&(at + 0xffff)));
        let pushed_cs = [2, 3].map(|depth| self.after.memory.get(&self.stacked(depth)).copied());
        let is_ss_pushed = pushed_cs == self.before.registers[SS].to_le_bytes().map(Some);
        Some(match (&self.bytes[prefixes..], self.exception) {
            (_, Some(13)) if self.bytes.len() > 11 => "over 10 bytes, which a 386 allows",
            (_, Some(13)) => "an operand across offset ffff, which DOSBox lets pass",
            ([0x62 | 0xc4 | 0xc5 | 0xff, ..], _) if wraps => {
                "an operand across offset ffff, which DOSBox lets pass"
            }
            ([0xf6, modrm, ..], None)
                if modrm >> 3 & 7 == 7 && self.after.registers[0] & 0xff == 0x80 =>
            {
                "the 286 gives 80h for a quotient that is too large"
            }
            (_, Some(_)) if is_ss_pushed => "the recording has SS on the stack in place of CS",
            ([0x8c | 0x8e, modrm, ..], _) if modrm >> 4 & 3 == 2 => "FS or GS, which a 286 lacks",
            _ => return None,
        })
    }

    /// An address on the stack, as it is afterwards.
    fn stacked(&self, depth: u16) -> u32 {
        linear(self.after.registers[SS], self.after.registers[SP].wrapping_add(depth))
    }
}

fn run(case: &Case, defined_flags: u16) -> Result<(), String> {
    // A division that faults leaves the arithmetic flags undefined.
    let defined_flags = defined_flags & if case.exception == Some(0) { 0x0700 } else { 0xffff };
    let mut rig = Rig::default();
    case.before.memory.iter().for_each(|(&address, &byte)| rig.poke(address, &[byte]));
    for (register, value) in REGISTERS.into_iter().zip(case.before.registers) {
        rig.cpu.registers[register] = value;
    }
    rig.cpu.ip = case.before.registers[IP];
    rig.cpu.flags.set_word(case.before.registers[FLAGS] & 0x0fff);

    // One instruction. In place of the next, the chip was given a `hlt`.
    let mut exit = rig.cpu.run(&mut rig.bus, 1);
    while rig.cpu.is_repeating() {
        let end = rig.cpu.time + 1;
        exit = rig.cpu.run(&mut rig.bus, end);
    }
    if exit == Some(Exit::Invalid) {
        rig.cpu.interrupt(&mut rig.bus, 6);
    }
    let ip = rig.cpu.ip.wrapping_add((exit != Some(Exit::Halt)).into());

    let mut wanted = case.after.registers;
    wanted[FLAGS] &= defined_flags;
    let others = [ip, rig.cpu.flags.word() & defined_flags];
    let found = [&REGISTERS.map(|register| rig.cpu.registers[register])[..], &others].concat();
    if found != wanted {
        return Err(format!("registers {found:04x?}, not {wanted:04x?}"));
    }
    for (&address, &byte) in &case.after.memory {
        let pushed_flags = case.exception.map(|_| address.wrapping_sub(case.stacked(4)) as usize);
        let mask = pushed_flags.and_then(|it| defined_flags.to_le_bytes().get(it).copied());
        let [found] = rig.peek(address);
        if (found ^ byte) & mask.unwrap_or(0xff) != 0 {
            return Err(format!("{found:02x} at {address:06x}, not {byte:02x}"));
        }
    }
    Ok(())
}

fn read_case(bytes: &[u8]) -> Case {
    let mut case = Case::default();
    for (tag, chunk) in chunks(bytes) {
        match &tag {
            b"NAME" => case.name = String::from_utf8_lossy(&chunk[4..]).into(),
            b"BYTS" => case.bytes = chunk[4..].to_vec(),
            b"INIT" => case.before = read_state(chunk, State::default()),
            b"FINA" => case.after = read_state(chunk, case.before.clone()),
            b"EXCP" => case.exception = Some(chunk[0]),
            _ => {}
        }
    }
    case
}

fn read_state(bytes: &[u8], mut state: State) -> State {
    for (tag, chunk) in chunks(bytes) {
        if &tag == b"REGS" {
            let mut words = chunk.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
            let present = words.next().unwrap_or(0);
            for (index, value) in (0..14).filter(|index| present >> index & 1 != 0).zip(words) {
                state.registers[index] = value;
            }
        } else if &tag == b"RAM " {
            state.memory.extend(chunk[4..].chunks(5).map(|entry| (long(entry), entry[4])));
        }
    }
    state
}

/// The MOO format is tags of four letters, each with a length and so many bytes.
fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let head = bytes.split_off(..8)?;
        Some((*head.first_chunk()?, bytes.split_off(..long(&head[4..]) as usize)?))
    })
}

fn long(bytes: &[u8]) -> u32 {
    bytes.first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
}
