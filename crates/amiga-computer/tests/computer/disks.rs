//! Boot blocks, track loaders and DOS disks.

use std::io::Write;

use guest::{Computer, Status};
use host::InMemory;

use crate::common::*;

const BLOCK: usize = 512;
const ROOT: usize = 880;

/// What AmigaDOS's `install` writes.
const START_DOS: &str = r#"
 lea name(pc),a1
 jsr -96(a6)
 move.l d0,a0
 move.l 22(a0),a0
 moveq #0,d0
 rts
name: dc.b "dos.library",0"#;

/// Every long of the disk after the boot block holds its own offset.
pub fn boot_disk(source: &str, flavour: u8) -> Vec<u8> {
    let code = assembler::assemble_text("boot.s", source).unwrap().link(0).bytes;
    let mut disk = [b"DOS", &[flavour, 0, 0, 0, 0, 0, 0, 0x03, 0x70][..], &code].concat();
    disk.resize(2 * BLOCK, 0);
    seal(&mut disk);
    disk.extend((2 * BLOCK as u32..901_120).step_by(4).flat_map(u32::to_be_bytes));
    disk
}

pub fn seal(disk: &mut [u8]) {
    disk[4..8].fill(0);
    let longs = disk[..2 * BLOCK].as_chunks().0.iter();
    let sum: u64 = longs.map(|&long| u64::from(u32::from_be_bytes(long))).sum();
    disk[4..8].copy_from_slice(&(!((sum % 0xffff_ffff) as u32)).to_be_bytes());
}

/// Lays files out in the blocks after the root. Each folder has all its entries in one chain.
struct Volume {
    disk: Vec<u8>,
    next: usize,
}

impl Volume {
    fn set(&mut self, block: usize, offset: usize, value: usize) {
        self.disk[block * BLOCK + offset..][..4].copy_from_slice(&(value as u32).to_be_bytes());
    }

    fn block(&mut self, kind: usize) -> usize {
        self.next += 1;
        self.disk[(self.next - 1) * BLOCK..][..BLOCK].fill(0);
        self.set(self.next - 1, 0, kind);
        self.next - 1
    }

    fn entry(&mut self, folder: usize, name: &str, kind: i32) -> usize {
        let (header, first) = (self.block(2), folder * BLOCK + 24);
        self.disk.copy_within(first..first + 4, header * BLOCK + 496);
        self.set(folder, 24, header);
        self.set(header, 508, kind as usize);
        let name = [&[name.len() as u8], name.as_bytes()].concat();
        self.disk[header * BLOCK + 432..][..name.len()].copy_from_slice(&name);
        header
    }

    fn file(&mut self, folder: usize, name: &str, bytes: &[u8]) {
        let start = if self.disk[3] == 0 { 24 } else { 0 };
        let mut list = self.entry(folder, name, -3);
        self.set(list, 324, bytes.len());
        for (index, chunk) in bytes.chunks(BLOCK - start).enumerate() {
            if index > 0 && index % 72 == 0 {
                let extension = self.block(16);
                self.set(list, 504, extension);
                list = extension;
            }
            let data = self.block(8);
            self.disk[data * BLOCK + start..][..chunk.len()].copy_from_slice(chunk);
            self.set(list, 308 - 4 * (index % 72), data);
            self.set(list, 8, index % 72 + 1);
        }
    }
}

/// Flavour 0 is the old file system, and 1 the fast one. The files are in the folder `Demo`.
pub fn dos_disk(flavour: u8, startup_sequence: &str, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut volume = Volume { disk: boot_disk(START_DOS, flavour), next: ROOT };
    volume.block(2);
    volume.set(ROOT, 508, 1);
    let (scripts, demo) = (volume.entry(ROOT, "S", 2), volume.entry(ROOT, "Demo", 2));
    volume.file(scripts, "Startup-Sequence", startup_sequence.as_bytes());
    files.iter().for_each(|(name, bytes)| volume.file(demo, name, bytes));
    volume.disk
}

fn own_offsets(offsets: std::ops::Range<u32>) -> Vec<u8> {
    offsets.step_by(4).flat_map(u32::to_be_bytes).collect()
}

#[test]
fn a_boot_block_reads_sectors_with_the_request_that_it_is_given() {
    let source = "
 move.l #$20000,40(a1)
 move.l #$1000,36(a1)
 move.l #$2c000,44(a1)
 jsr -456(a6)
 move.w #3,28(a1)
 jmp -456(a6)";
    let disk = boot_disk(source, 0);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&disk).unwrap();
    for file in [disk, packer.finish().unwrap()] {
        let computer = finish(load(&file, A500));
        assert_eq!(bytes(&computer, 0x2_0000, 0x1000), own_offsets(0x2_c000..0x2_d000));
        assert_eq!(*computer.status(), Status::Ended(28), "writing must fail as write-protected");
    }
}

#[test]
fn a_track_loader_steps_the_head_and_decodes_what_the_dma_reads() {
    let source = "
 lea $bfd100,a4
 lea $dff000,a6
 move.b #$7f,(a4)
 move.b #$71,(a4)        ; motor, drive 0, upper side, inwards
ready: btst #5,$bfe001
 bne.s ready
 moveq #3-1,d0
step: bclr #0,(a4)
 bset #0,(a4)
 dbf d0,step
 move.w #$4000,$24(a6)
 move.l #$10000,$20(a6)
 move.w #$4489,$7e(a6)
 move.w #$9500,$9e(a6)
 move.w #2,$9c(a6)
 move.w #$9a00,$24(a6)
 move.w #$9a00,$24(a6)
busy: btst #1,$1f(a6)
 beq.s busy
 lea $10000,a0
 move.l #$55555555,d5
 moveq #11-1,d7
sync: cmp.w #$4489,(a0)+
 bne.s sync
 cmp.w #$4489,(a0)
 beq.s sync
 movem.l (a0),d0-d1
 bsr.s join
 and.l #$ff00,d0         ; the sector
 add.l d0,d0
 add.l #$20000,d0
 move.l d0,a1
 movem.l 48(a0),d0-d1
 bsr.s join
 move.l d0,d4            ; its checksum
 lea 56(a0),a0
 moveq #128-1,d6
long: move.l 512(a0),d1
 move.l (a0)+,d0
 eor.l d0,d4
 eor.l d1,d4
 bsr.s join
 move.l d0,(a1)+
 dbf d6,long
 and.l d5,d4
 bne.s bad
 dbf d7,sync
 moveq #1,d0
 rts
bad: illegal
join: and.l d5,d0
 and.l d5,d1
 add.l d0,d0
 or.l d1,d0
 rts";
    let track = 7 * 11 * BLOCK as u32;
    for config in [A500, A1200] {
        let computer = finish(load(&boot_disk(source, 0), config));
        assert_eq!(*computer.status(), Status::Ended(1));
        assert_eq!(bytes(&computer, 0x2_0000, 5632), own_offsets(track..track + 5632));
    }
}

#[test]
fn a_startup_sequence_runs_its_programs_in_turn() {
    let reader = r#"
 move.l (a0),d7
 open dos
 text d1,"stuff:long"
 move.l #MODE_OLDFILE,d2
 call Open
 move.l d0,d1
 move.l #$20000,d2
 move.l d2,d3
 call Read
 note
 note d7"#;
    let script = "; a comment\r\nc:SetPatch >NIL: quiet\necho \"one; two\" ; more\n\
                  assign stuff: df0:demo\ncd demo\nhelper\nif exists nothing\n echo no\nelse\n\
                  \x20echo yes\nendif\nrun >nil: READER abc\nendcli\n";
    let files = [
        ("helper", executable(" call AddTask")),
        ("reader", executable(reader)),
        ("long", own_offsets(0..80_000)),
    ];
    for flavour in [0, 1] {
        let mut computer = finish(load(&dos_disk(flavour, script, &files), A500));
        assert_eq!(notes(&computer), [80_000, i32::from_be_bytes(*b"abc\n")]);
        assert_eq!(bytes(&computer, 0x2_0000, 80_000), files[2].1);
        assert_eq!(computer.take_printed(), "one; two\nyes\n");
        assert_has(&computer.take_warnings().concat(), "`helper` was stopped: it called AddTask");
    }
}

#[test]
fn a_disk_that_starts_nothing_says_why() {
    let stop = |disk: Vec<u8>| cause(&finish(load(&disk, A500))).to_owned();
    assert_has(&stop(boot_disk(START_DOS, 0)), "no `s/startup-sequence`");
    assert_has(&stop(dos_disk(0, "loadwb\nendcli", &[])), "starts no program");
    assert_has(&stop(dos_disk(0, "intro", &[])), "names `intro`, which the disk lacks");
    assert_has(&stop(dos_disk(0, "demo/x", &[("x", vec![1; 9])])), "`demo/x` cannot be loaded");
    assert_has(&stop(dos_disk(0, &"echo\n".repeat(1001), &[])), "the limit is 1000 lines");

    let mut disk = boot_disk(" rts", 0);
    let right = format!("not ${:08x}", u32::from_be_bytes(disk[4..8].try_into().unwrap()));
    disk[7] ^= 1;
    assert_has(&load_among(&disk, A500, InMemory::default()).err().unwrap(), &right);
}
