//! A bootable AmigaDOS disk that holds one executable, in the file system that every ROM reads.
//!
//! ```text
//! boot block    root -> s -> startup-sequence, which names the program
//!                |  \-> program -> its blocks of data
//!                `-> the map of free blocks
//! ```

use crate::Error;

const BLOCKS: usize = 1760;
const BOOT_BLOCKS: usize = 2;
const ROOT: usize = 880;
const PROGRAM: &str = "program";

/// A block is 128 longs. These are the places of its fields.
type Block = [u32; 128];
const TYPE: usize = 0;
const OWNER: usize = 1;
const COUNT: usize = 2;
const SIZE: usize = 3;
const NEXT_DATA: usize = 4;
const CHECKSUM: usize = 5;
/// A folder's entries by the hash of their names, a file's blocks from the end back, or data.
const TABLE: usize = 6;
const TABLE_LENGTH: usize = 72;
const MAP_IS_VALID: usize = 78;
const MAP: usize = 79;
const FILE_BYTES: usize = 81;
const NAME: usize = 108;
const SAME_HASH: usize = 124;
const PARENT: usize = 125;
const MORE_BLOCKS: usize = 126;
const KIND: usize = 127;

const T_HEADER: u32 = 2;
const T_DATA: u32 = 8;
const T_LIST: u32 = 16;
const ST_ROOT: u32 = 1;
const ST_USERDIR: u32 = 2;
const ST_FILE: u32 = -3_i32 as u32;

const DATA_BYTES: usize = 4 * (128 - TABLE);

pub struct ProgramDisk {
    /// The `.adf` file.
    pub image: Vec<u8>,
    pub bytes_used: usize,
}

/// A disk called `name` that starts `executable`.
pub fn program_disk(name: &str, executable: &[u8]) -> Result<ProgramDisk, Error> {
    let mut disk = Volume { blocks: vec![[0; 128]; BLOCKS], used: Vec::new() };
    let (root, map) = (disk.allocate()?, disk.allocate()?);
    // `:` and `/` would make a path of the name.
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c), "_");
    disk.name(root, &format!("{:.30}", if name.is_empty() { PROGRAM } else { &name }), ST_ROOT);
    disk.blocks[root][SIZE] = TABLE_LENGTH as u32;
    (disk.blocks[root][MAP_IS_VALID], disk.blocks[root][MAP]) = (u32::MAX, map as u32);
    let scripts = disk.entry(root, "s", ST_USERDIR)?;
    disk.file(scripts, "startup-sequence", format!("{PROGRAM}\n").as_bytes())?;
    disk.file(root, PROGRAM, executable)?;

    for free in (BOOT_BLOCKS..BLOCKS).filter(|block| !disk.used.contains(block)) {
        let bit = free - BOOT_BLOCKS;
        disk.blocks[map][1 + bit / 32] |= 1 << (bit % 32);
    }
    for &index in &disk.used {
        let block = &mut disk.blocks[index];
        let rest = block.iter().fold(0_u32, |rest, &long| rest.wrapping_sub(long));
        block[if index == map { 0 } else { CHECKSUM }] = rest;
    }
    let mut image = boot_block();
    image.extend(disk.blocks[BOOT_BLOCKS..].iter().flatten().flat_map(|long| long.to_be_bytes()));
    Ok(ProgramDisk { image, bytes_used: 512 * (BOOT_BLOCKS + disk.used.len()) })
}

fn boot_block() -> Vec<u8> {
    let source = include_str!("../../../roms/disk/dos-boot.s");
    let program = assembler::assemble_text("dos-boot.s", source).expect("the tests assemble it");
    let mut block = program.link(0).bytes;
    block.resize(512 * BOOT_BLOCKS, 0);
    // The longs must add up to all ones, with each carry added back in.
    let longs = block.as_chunks().0.iter().map(|&long| u64::from(u32::from_be_bytes(long)));
    let sum = longs.sum::<u64>() % u64::from(u32::MAX);
    block[4..8].copy_from_slice(&(!(sum as u32)).to_be_bytes());
    block
}

struct Volume {
    blocks: Vec<Block>,
    used: Vec<usize>,
}

impl Volume {
    /// From the root to the disk's end and then from its start, so that the head seldom seeks.
    fn allocate(&mut self) -> Result<usize, Error> {
        let block = (ROOT..BLOCKS).chain(BOOT_BLOCKS..ROOT).nth(self.used.len());
        let block = block.ok_or(Error::ProgramTooLarge)?;
        self.used.push(block);
        Ok(block)
    }

    fn name(&mut self, header: usize, name: &str, kind: u32) {
        let block = &mut self.blocks[header];
        (block[TYPE], block[KIND]) = (T_HEADER, kind);
        put_bytes(&mut block[NAME..], &[&[name.len() as u8], name.as_bytes()].concat());
    }

    fn entry(&mut self, folder: usize, name: &str, kind: u32) -> Result<usize, Error> {
        let header = self.allocate()?;
        self.name(header, name, kind);
        let letters = name.bytes().map(|letter| usize::from(letter.to_ascii_uppercase()));
        let hash = letters.fold(name.len(), |hash, letter| (hash * 13 + letter) & 0x7ff);
        let slot = &mut self.blocks[folder][TABLE + hash % TABLE_LENGTH];
        let others = std::mem::replace(slot, header as u32);
        let block = &mut self.blocks[header];
        (block[OWNER], block[SAME_HASH], block[PARENT]) = (header as u32, others, folder as u32);
        Ok(header)
    }

    fn file(&mut self, folder: usize, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let header = self.entry(folder, name, ST_FILE)?;
        self.blocks[header][FILE_BYTES] = bytes.len() as u32;
        let (mut list, mut previous) = (header, header);
        for (index, piece) in bytes.chunks(DATA_BYTES).enumerate() {
            if index > 0 && index % TABLE_LENGTH == 0 {
                let next = self.allocate()?;
                self.blocks[list][MORE_BLOCKS] = next as u32;
                list = next;
                let block = &mut self.blocks[list];
                (block[TYPE], block[OWNER]) = (T_LIST, list as u32);
                (block[PARENT], block[KIND]) = (header as u32, ST_FILE);
            }
            let data = self.allocate()?;
            self.blocks[list][TABLE + TABLE_LENGTH - 1 - index % TABLE_LENGTH] = data as u32;
            self.blocks[list][COUNT] += 1;
            self.blocks[previous][NEXT_DATA] = data as u32;
            previous = data;
            let block = &mut self.blocks[data];
            (block[TYPE], block[OWNER]) = (T_DATA, header as u32);
            (block[COUNT], block[SIZE]) = (index as u32 + 1, piece.len() as u32);
            put_bytes(&mut block[TABLE..], piece);
        }
        Ok(())
    }
}

fn put_bytes(longs: &mut [u32], bytes: &[u8]) {
    for (index, &byte) in bytes.iter().enumerate() {
        longs[index / 4] |= u32::from(byte) << (24 - 8 * (index % 4));
    }
}
