//! Reads the disk in drive 0 with the bare hardware, as one run of packed parts from track 1 on.
//!
//! One track is unpacked while the next comes in. Between calls, D7 is the track that is coming
//! in, and A2 and A3 are the next byte and the end of the one before.

use bus::custom::*;

use super::boot::custom;
use super::m68000::Operand::*;
use super::m68000::Size::*;
use super::m68000::When::*;
use super::m68000::*;

const SECTORS: u32 = 11;
const SECTOR_BYTES: u32 = 512;
pub const TRACK_BYTES: usize = (SECTORS * SECTOR_BYTES) as usize;

/// A little more than one turn of the disk.
const MFM_WORDS: u32 = 0x1980;
pub const MFM_BUFFER_BYTES: u32 = 0x3400;
const SYNC: u32 = 0x4489;
/// After the sync words: a sector's number, its label and two checksums.
const HEADER_LONGS: u32 = 14;
const MFM_SECTOR_BYTES: u32 = 4 * HEADER_LONGS + 2 * SECTOR_BYTES;

/// CIA-A's port A. A 0 in bit 4 says that the head is on cylinder 0.
const DRIVE_STATUS: Operand = Absolute(0xbf_e001);
/// CIA-B's port B. Each of its lines is active when 0.
const DRIVE_CONTROL: Operand = Absolute(0xbf_d100);
const IDLE: u32 = 0xff;
const MOTOR: u32 = 0x80;
const DRIVE_0: u32 = 0x08;
const UPPER_SIDE: u32 = 0x04;
const INWARDS: u32 = 0x02;
const STEP: u32 = 0x01;
const RUNNING: u32 = IDLE - MOTOR - DRIVE_0;

const DISK_DMA: u32 = 0x0010;
/// For DSKLEN.
const TRANSFER_OFF: u32 = 0x4000;
/// In INTREQ.
const BLOCK_READ_BIT: u16 = 1;

/// Packs a part for [`Loader::unpack`]: its length, then an LZ4 block.
pub fn pack(part: &[u8]) -> Vec<u8> {
    [&(part.len() as u32).to_be_bytes()[..], &lz4_flex::block::compress(part)].concat()
}

pub struct Loader {
    /// Unpacks the next part to A1.
    pub unpack: Label,
    /// Moves the head by a cylinder, with the drive's lines as in D0.
    step: Label,
    /// Moves to track D7, which follows the last one, and starts to read it.
    start_track: Label,
}

impl Loader {
    pub fn declare(code: &mut Code) -> Self {
        let [unpack, step, start_track] = code.labels();
        Loader { unpack, step, start_track }
    }

    pub fn start_drive(&self, code: &mut Code) {
        // A drive takes note of the motor line as it is selected.
        for lines in [IDLE, IDLE - MOTOR, RUNNING] {
            code.mov(Byte, Value(lines), DRIVE_CONTROL);
        }
        let [at_the_edge] = code.labels();
        let seek = code.here();
        code.btst(4, DRIVE_STATUS);
        code.branch(Zero, at_the_edge);
        code.mov(Long, Value(RUNNING), D0);
        code.jsr(Near(self.step));
        code.branch(Always, seek);
        code.put(at_the_edge);
        code.mov(Word, Value(0x7f00), custom(ADKCON));
        code.mov(Word, Value(0x9500), custom(ADKCON)); // MFM at full speed, from a sync word on
        code.mov(Word, Value(SYNC), custom(DSKSYNC));
        code.mov(Word, Value(u32::from(dmacon::SET | dmacon::DMAEN) | DISK_DMA), custom(DMACON));
        code.mov(Long, Value(1), D7);
        code.jsr(Near(self.start_track));
        code.mov(Long, A2, A3);
    }

    pub fn stop_drive(&self, code: &mut Code) {
        code.mov(Word, Value(TRANSFER_OFF), custom(DSKLEN));
        for lines in [IDLE, IDLE - DRIVE_0, IDLE] {
            code.mov(Byte, Value(lines), DRIVE_CONTROL);
        }
        code.mov(Word, Value(0x7fff), custom(DMACON));
    }
}

pub fn write(code: &mut Code, loader: &Loader, track: Label, mfm_buffer: u32) {
    let [next_byte, read_track] = code.labels();
    code.put(loader.unpack);
    unpack(code, next_byte);

    code.put(next_byte);
    let [in_stock] = code.labels();
    code.cmp(Long, A3, A2);
    code.branch(NotZero, in_stock);
    code.jsr(Near(read_track));
    code.put(in_stock);
    code.mov(Long, Value(0), D0);
    code.mov(Byte, Next(A2), D0);
    code.rts();

    let [start_transfer, transferring] = code.labels();
    let again = code.here();
    code.jsr(Near(start_transfer));
    code.branch(Always, transferring);
    code.put(read_track);
    code.save_registers();
    code.put(transferring);
    code.btst(BLOCK_READ_BIT, custom(INTREQR + 1));
    code.branch(Zero, transferring);
    code.lea(Absolute(mfm_buffer), A0);
    decode(code, track, mfm_buffer, again);
    code.add(Word, Value(1), D7);
    code.jsr(Near(loader.start_track));
    code.lea(Near(track), A2);
    code.lea(Field(TRACK_BYTES as i16, A2), A3);
    code.restore_registers();
    code.rts();

    code.put(loader.start_track);
    choose_track(code, loader.step);
    code.put(start_transfer);
    transfer(code, mfm_buffer);
    code.rts();

    code.put(loader.step);
    step(code);
}

/// LZ4 is a run of sequences. A token's two nibbles count the bytes that follow it as they are,
/// and then those to copy from earlier in the output.
fn unpack(code: &mut Code, next_byte: Label) {
    let (token, count, end) = (D4, D5, D6);
    let [long_count, literal_test, done] = code.labels();
    code.mov(Long, Value(3), count);
    let length_byte = code.here();
    code.jsr(Near(next_byte));
    code.lsl(Long, 8, end);
    code.mov(Byte, D0, end);
    code.dbra(count, length_byte);
    code.add(Long, A1, end);

    let sequence = code.here();
    code.jsr(Near(next_byte));
    code.mov(Long, D0, token);
    code.lsr(Byte, 4, D0);
    code.jsr(Near(long_count));
    code.branch(Always, literal_test);
    let literal = code.here();
    code.jsr(Near(next_byte));
    code.mov(Byte, D0, Next(A1));
    code.put(literal_test);
    code.sub(Long, Value(1), count);
    code.branch(NotNegative, literal);
    code.cmp(Long, A1, end);
    code.branch(Zero, done);

    code.mov(Long, A1, A4);
    code.jsr(Near(next_byte));
    code.sub(Long, D0, A4);
    code.jsr(Near(next_byte));
    code.lsl(Word, 8, D0);
    code.sub(Long, D0, A4);
    code.mov(Long, Value(15), D0);
    code.and(Byte, token, D0);
    code.jsr(Near(long_count));
    code.add(Long, Value(3), count); // a copy has at least 4 bytes, and the loop runs once more
    let copy = code.here();
    code.mov(Byte, Next(A4), Next(A1));
    code.sub(Long, Value(1), count);
    code.branch(NotNegative, copy);
    code.branch(Always, sequence);

    // A nibble of 15 goes on in further bytes, for as long as they are 255.
    code.put(long_count);
    code.mov(Long, D0, count);
    code.cmp(Byte, Value(15), D0);
    code.branch(NotZero, done);
    let more = code.here();
    code.jsr(Near(next_byte));
    code.add(Long, D0, count);
    code.cmp(Byte, Value(255), D0);
    code.branch(Zero, more);
    code.put(done);
    code.rts();
}

/// An odd track is the upper side of the same cylinder, and an even one is a step further in.
fn choose_track(code: &mut Code, step: Label) {
    let [chosen] = code.labels();
    code.mov(Byte, Value(RUNNING - INWARDS - UPPER_SIDE), DRIVE_CONTROL);
    code.btst(0, D7);
    code.branch(NotZero, chosen);
    code.mov(Long, Value(RUNNING - INWARDS), D0);
    code.jsr(Near(step));
    code.put(chosen);
    // The screen grows bluer as the disk is read.
    code.mov(Word, D7, D0);
    code.lsr(Word, 4, D0);
    code.add(Word, Value(2), D0);
    code.mov(Word, D0, custom(COLOR00));
}

fn step(code: &mut Code) {
    /// 19 ms, in which the head arrives and settles. The beam keeps time for any CPU.
    const LINES: u32 = 300;
    code.mov(Byte, D0, DRIVE_CONTROL);
    code.sub(Byte, Value(STEP), D0);
    code.mov(Byte, D0, DRIVE_CONTROL);
    code.add(Byte, Value(STEP), D0);
    code.mov(Byte, D0, DRIVE_CONTROL);
    code.mov(Word, Value(LINES), D1);
    let next_line = code.here();
    code.mov(Byte, custom(VHPOSR), D0);
    let same_line = code.here();
    code.cmp(Byte, custom(VHPOSR), D0);
    code.branch(Zero, same_line);
    code.dbra(D1, next_line);
    code.rts();
}

fn transfer(code: &mut Code, mfm_buffer: u32) {
    const READ: u32 = 0x8000;
    // The sync word that starts the transfer is not stored, so put one in its place.
    code.mov(Word, Value(SYNC), Absolute(mfm_buffer));
    code.mov(Word, Value(TRANSFER_OFF), custom(DSKLEN));
    code.mov(Long, Value(mfm_buffer + 2), custom(DSKPTH));
    code.mov(Word, Value(1 << BLOCK_READ_BIT), custom(INTREQ));
    // The hardware wants to be told twice.
    code.mov(Word, Value(READ | MFM_WORDS), custom(DSKLEN));
    code.mov(Word, Value(READ | MFM_WORDS), custom(DSKLEN));
}

/// Sorts the sectors at A0 into `track`, or goes to `again` if one is damaged. On the disk, data
/// has a clock bit before each of its own bits, and its odd bits all come before its even ones.
fn decode(code: &mut Code, track: Label, mfm_buffer: u32, again: Label) {
    let (checksum, data_bits, sectors_left) = (D4, D5, D6);
    let join_d0_and_d1 = |code: &mut Code| {
        code.and(Long, data_bits, D0);
        code.and(Long, data_bits, D1);
        code.add(Long, D0, D0);
        code.or(Long, D1, D0);
    };
    code.mov(Long, Value(0x5555_5555), data_bits);
    code.mov(Long, Value(SECTORS - 1), sectors_left);
    let find_sync = code.here();
    code.cmp(Long, Value(mfm_buffer + 2 * MFM_WORDS - MFM_SECTOR_BYTES), A0);
    code.branch(Higher, again);
    code.cmp(Word, Value(SYNC), Next(A0));
    code.branch(NotZero, find_sync);
    code.cmp(Word, Value(SYNC), At(A0));
    code.branch(Zero, find_sync);

    // The first long holds the format, the track, the sector and one byte more.
    code.mov(Long, At(A0), D0);
    code.mov(Long, Field(4, A0), D1);
    join_d0_and_d1(code);
    code.swap(D0);
    code.cmp(Byte, D7, D0);
    code.branch(NotZero, again);
    code.swap(D0);
    code.and(Word, Value(0xff00), D0);
    code.cmp(Word, Value(SECTORS << 8), D0);
    code.branch(NotLower, again);
    code.lea(Near(track), A1);
    code.add(Word, D0, A1);
    code.add(Word, D0, A1);

    // With its checksums, a sound sector's data bits cancel out.
    code.mov(Long, Value(0), checksum);
    code.mov(Long, Value(HEADER_LONGS - 1), D2);
    let header = code.here();
    code.mov(Long, Next(A0), D0);
    code.eor(Long, D0, checksum);
    code.dbra(D2, header);
    code.mov(Long, Value(SECTOR_BYTES / 4 - 1), D2);
    let data = code.here();
    code.mov(Long, Field(SECTOR_BYTES as i16, A0), D1);
    code.mov(Long, Next(A0), D0);
    code.eor(Long, D0, checksum);
    code.eor(Long, D1, checksum);
    join_d0_and_d1(code);
    code.mov(Long, D0, Next(A1));
    code.dbra(D2, data);
    code.and(Long, data_bits, checksum);
    code.branch(NotZero, again);
    code.lea(Field(SECTOR_BYTES as i16, A0), A0);
    code.dbra(sectors_left, find_sync);
}
