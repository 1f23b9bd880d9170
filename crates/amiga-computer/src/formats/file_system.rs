//! The files on an AmigaDOS disk, in the old file system or the fast one.
//!
//! Every file and folder has a header block. A folder's has a hash table of chains of headers. A
//! file's lists its data blocks backwards, and goes on in extension blocks.

use std::collections::BTreeSet;

use super::disk::{Disk, SECTOR_BYTES};

const ROOT: u32 = 880;

// A header's fields, by their byte offsets.
const TYPE: usize = 0;
const BLOCK_COUNT: usize = 8;
const TABLE: usize = 24;
const TABLE_LONGS: usize = 72;
const BYTE_SIZE: usize = 324;
const NAME: usize = 432;
const HASH_CHAIN: usize = 496;
const EXTENSION: usize = 504;
const SECONDARY_TYPE: usize = 508;

const T_HEADER: u32 = 2;
const ST_ROOT: u32 = 1;
const ST_FILE: u32 = -3_i32 as u32;
/// In the old file system a data block starts with a header of its own.
const OLD_DATA_HEADER_BYTES: usize = 24;

pub(crate) struct FileSystem<'a>(&'a Disk);

/// A file or a folder, by its header block.
#[derive(Clone, Copy)]
pub(crate) struct Entry(u32);

impl<'a> FileSystem<'a> {
    pub fn on(disk: &'a Disk) -> Option<Self> {
        let files = FileSystem(disk);
        let types = [TYPE, SECONDARY_TYPE].map(|field| files.long(ROOT, field));
        (types == [T_HEADER, ST_ROOT]).then_some(files)
    }

    /// What these names lead to from the root, each in any letter case.
    pub fn find(&self, names: &[impl AsRef<str>]) -> Option<Entry> {
        names.iter().try_fold(Entry(ROOT), |folder, name| {
            let name = name.as_ref().to_lowercase();
            self.list(folder).into_iter().find(|&entry| self.name(entry).to_lowercase() == name)
        })
    }

    pub fn list(&self, folder: Entry) -> Vec<Entry> {
        // On a damaged disk a chain can run in a circle.
        let mut found = BTreeSet::new();
        for slot in (0..TABLE_LONGS).filter(|_| !self.is_file(folder)) {
            let mut block = self.long(folder.0, TABLE + 4 * slot);
            while self.long(block, TYPE) == T_HEADER && found.insert(block) {
                block = self.long(block, HASH_CHAIN);
            }
        }
        found.into_iter().map(Entry).collect()
    }

    pub fn name(&self, entry: Entry) -> String {
        let block = self.block(entry.0).unwrap_or(&[0; SECTOR_BYTES]);
        super::text(&block[NAME + 1..][..usize::from(block[NAME]).min(30)])
    }

    pub fn is_file(&self, entry: Entry) -> bool {
        self.long(entry.0, SECONDARY_TYPE) == ST_FILE
    }

    /// `None` if the file is damaged.
    pub fn read(&self, file: Entry) -> Option<Vec<u8>> {
        let size = self.long(file.0, BYTE_SIZE) as usize;
        let is_fast = self.0.bytes()[3] & 1 != 0;
        let data_start = if is_fast { 0 } else { OLD_DATA_HEADER_BYTES };
        let (mut bytes, mut list) = (Vec::new(), file.0);
        while bytes.len() < size {
            let count = self.long(list, BLOCK_COUNT) as usize;
            if !(1..=TABLE_LONGS).contains(&count) || size > Disk::USUAL_BYTES {
                return None;
            }
            for slot in (0..TABLE_LONGS).rev().take(count) {
                bytes.extend(&self.block(self.long(list, TABLE + 4 * slot))?[data_start..]);
            }
            list = self.long(list, EXTENSION);
        }
        bytes.truncate(size);
        Some(bytes)
    }

    /// Block 0 is the boot block, and stands for none.
    fn block(&self, number: u32) -> Option<&'a [u8; SECTOR_BYTES]> {
        self.0.bytes().as_chunks().0.get(number as usize).filter(|_| number != 0)
    }

    fn long(&self, block: u32, offset: usize) -> u32 {
        self.block(block).map_or(0, |block| u32::from_be_bytes(block.as_chunks().0[offset / 4]))
    }
}
