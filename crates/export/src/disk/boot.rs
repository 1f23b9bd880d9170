//! The boot block: takes the machine from its operating system and loads the player.
//!
//! Nothing of the system is used afterwards, not even its disk driver, so a scene has all of chip
//! RAM and the room for its frames is the same under every ROM. The workspace looks like this:
//!
//! ```text
//! boot block | stack | one track | player | the player's stream
//! ```
//!
//! A5 holds the workspace's address throughout, and A6 that of the custom chips.

use bus::Model;
use bus::custom::{BPLCON0, COLOR00, DMACON, INTENA};

use super::loader::{self, Loader, TRACK_BYTES};
use super::m68000::Operand::*;
use super::m68000::Size::*;
use super::m68000::When::*;
use super::m68000::*;

pub const BOOT_BLOCK_BYTES: usize = 1024;
const HEADER_BYTES: usize = 12;
const STACK_END: usize = BOOT_BLOCK_BYTES + 256;
/// Where the player starts in the workspace.
pub const PLAYER: usize = STACK_END + TRACK_BYTES;
pub const EXTRA_RAM_BYTES: u32 = 512 << 10;

// The few parts of exec.library that are needed.
const EXEC_BASE: u32 = 4;
const VERSION: i16 = 20;
const MEMORY_LIST: i16 = 322;
const MEMORY_LOWER: i16 = 20;
const MEMORY_UPPER: i16 = 24;
const SUPERVISOR: i16 = -30;
const CACHE_CONTROL: i16 = -648;

/// Where the workspace goes.
#[derive(Clone, Copy)]
pub enum Workspace {
    /// In 512 KiB beyond the first 512 KiB of chip RAM, of whatever kind.
    ExtraRam,
    /// At this address in 2 MiB of chip RAM.
    Chip(u32),
}

/// A custom register.
pub fn custom(offset: u16) -> Operand {
    Field(offset as i16, A6)
}

/// Writes the code up to [`PLAYER`]. `mfm_buffer` is chip RAM for the disk's raw data.
pub fn write(code: &mut Code, workspace: Workspace, mfm_buffer: u32) -> Loader {
    let [track, player, no_memory, as_supervisor] = code.labels();
    let loader = Loader::declare(code);
    let block = code.here();
    code.pad_to(HEADER_BYTES);

    code.mov(Long, Absolute(EXEC_BASE), A6);
    keep_only_the_instruction_cache(code);
    find_workspace(code, workspace, no_memory);
    code.lea(Near(as_supervisor), A5);
    code.jsr(Field(SUPERVISOR, A6));

    code.put(as_supervisor);
    code.mask_interrupts();
    silence_the_chips(code);
    // The workspace may overlap this very block, so go by way of address 0, which neither does.
    code.sub(Long, A5, A5);
    move_block_to_a5(code, block);
    code.mov(Long, A4, A5);
    move_block_to_a5(code, block);
    code.lea(Field(STACK_END as i16, A5), SP);

    loader.start_drive(code);
    code.lea(Near(player), A1);
    code.jsr(Near(loader.unpack));
    code.jmp(Near(player));

    code.put(no_memory);
    silence_the_chips(code);
    let for_ever = code.here();
    code.mov(Word, Value(0xf00), custom(COLOR00));
    code.branch(Always, for_ever);

    loader::write(code, &loader, track, mfm_buffer);
    code.pad_to(BOOT_BLOCK_BYTES);
    code.pad_to(STACK_END);
    code.put(track);
    code.pad_to(PLAYER);
    code.put(player);
    loader
}

/// Fills in the header. The ROM runs a block whose longs add up, with their carries, to all ones.
pub fn seal(block: &mut [u8]) {
    const ROOT_BLOCK: u32 = 880;
    block[..4].copy_from_slice(b"DOS\0");
    block[8..12].copy_from_slice(&ROOT_BLOCK.to_be_bytes());
    let sum = block.as_chunks().0.iter().fold(0_u32, |sum, &long| {
        let (sum, carry) = sum.overflowing_add(u32::from_be_bytes(long));
        sum + u32::from(carry)
    });
    block[4..8].copy_from_slice(&(!sum).to_be_bytes());
}

/// A data cache would hide the code that we load from the CPU, and the disk's data from us.
fn keep_only_the_instruction_cache(code: &mut Code) {
    let [too_old] = code.labels();
    code.cmp(Word, Value(37), Field(VERSION, A6));
    code.branch(Lower, too_old);
    code.mov(Long, Value(1), D0);
    code.mov(Long, Value(u32::MAX), D1);
    code.jsr(Field(CACHE_CONTROL, A6));
    code.put(too_old);
}

/// Leaves the workspace's address in A4.
fn find_workspace(code: &mut Code, workspace: Workspace, no_memory: Label) {
    // The system keeps a little of each end of a region for itself, so round them to 128 KiB.
    const ROUNDING: u32 = 0x1_ffff;
    code.lea(Field(MEMORY_LIST, A6), A0);
    let next_region = code.here();
    code.mov(Long, At(A0), A0);
    code.tst(Long, At(A0));
    code.branch(Zero, no_memory);
    code.mov(Long, Field(MEMORY_UPPER, A0), D0);
    code.add(Long, Value(ROUNDING), D0);
    code.and(Long, Value(!ROUNDING), D0);
    code.mov(Long, Field(MEMORY_LOWER, A0), D1);
    code.and(Long, Value(!ROUNDING), D1);
    match workspace {
        Workspace::Chip(address) => {
            code.cmp(Long, Value(Model::Aga.memory().end), D0);
            code.branch(NotZero, next_region);
            code.lea(Absolute(address), A4);
        }
        Workspace::ExtraRam => {
            code.cmp(Long, Value(Model::Ocs.memory().end + EXTRA_RAM_BYTES), D0);
            code.branch(Lower, next_region);
            code.sub(Long, Value(EXTRA_RAM_BYTES), D0);
            code.cmp(Long, D1, D0);
            code.branch(Lower, next_region);
            code.mov(Long, D0, A4);
        }
    }
}

fn silence_the_chips(code: &mut Code) {
    code.lea(Absolute(0xdf_f000), A6);
    code.mov(Word, Value(0x7fff), custom(INTENA));
    code.mov(Word, Value(0x7fff), custom(DMACON));
    code.mov(Word, Value(0x0200), custom(BPLCON0));
}

/// Copies the block, and goes on in the copy.
fn move_block_to_a5(code: &mut Code, block: Label) {
    const JUMP_BYTES: usize = 4;
    code.lea(Near(block), A0);
    code.mov(Long, A5, A1);
    code.mov(Word, Value(BOOT_BLOCK_BYTES as u32 / 4 - 1), D0);
    let copy = code.here();
    code.mov(Long, Next(A0), Next(A1));
    code.dbra(D0, copy);
    code.jmp(Field((code.length() + JUMP_BYTES) as i16, A5));
}
