//! The AmigaDOS executable: hunks of code, data or zeros, which can be loaded anywhere.
//!
//! A header gives each hunk's size and kind of memory. Then come each one's bytes, the places in
//! them that hold addresses, and perhaps its labels and line numbers. Crunchers leave out all that
//! the system's loader does not insist on, so this one insists on no more.

use std::sync::Arc;

const HUNK_NAME: u32 = 0x3e8;
const HUNK_CODE: u32 = 0x3e9;
const HUNK_DATA: u32 = 0x3ea;
const HUNK_BSS: u32 = 0x3eb;
const HUNK_RELOC32: u32 = 0x3ec;
const HUNK_EXT: u32 = 0x3ef;
const HUNK_SYMBOL: u32 = 0x3f0;
const HUNK_DEBUG: u32 = 0x3f1;
const HUNK_END: u32 = 0x3f2;
const HUNK_HEADER: u32 = 0x3f3;
const HUNK_OVERLAY: u32 = 0x3f5;
const HUNK_BREAK: u32 = 0x3f6;
/// Kickstart 2 took this number for short relocations by mistake, and linkers followed it.
const HUNK_DREL32: u32 = 0x3f7;
const HUNK_RELOC32SHORT: u32 = 0x3fc;

/// In a block's type: a loader that does not know it may skip it.
const ADVISORY: u32 = 1 << 29;
/// In a size or a type, the top bits choose a kind of memory.
const WITHOUT_MEMORY: u32 = 0x3fff_ffff;

const MOST_HUNKS: usize = 10_000;
/// More than an Amiga here can have.
const MOST_HUNK_BYTES: u32 = 16 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Memory {
    #[default]
    Any,
    Chip,
    Fast,
}

#[derive(Default)]
pub(crate) struct Hunk<'a> {
    pub memory: Memory,
    /// The bytes to allocate, which may be more than `data`.
    pub size: u32,
    pub data: &'a [u8],
    /// The offset of a long, and the hunk whose address is to be added to it.
    pub relocations: Vec<(u32, usize)>,
    pub labels: Vec<(u32, String)>,
    /// An offset, with the file and line that its bytes come from.
    pub lines: Vec<(u32, Arc<str>, u32)>,
}

pub(crate) struct Executable<'a> {
    pub hunks: Vec<Hunk<'a>>,
    /// Where the program is to go on reading its own file, as some decrunchers do.
    pub overlay: Option<usize>,
}

impl<'a> Executable<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let mut reader = Reader { bytes, at: 0 };
        let parsed = header(&mut reader).and_then(|hunks| body(&mut reader, hunks));
        parsed.map_err(|cause| format!("the executable is damaged at byte {}: {cause}", reader.at))
    }
}

fn header<'a>(reader: &mut Reader<'a>) -> Result<Vec<Hunk<'a>>, String> {
    if reader.long()? != HUNK_HEADER {
        return Err("it does not start with a hunk header".into());
    }
    while !reader.counted()?.is_empty() {} // the names of resident libraries, never used
    let (_table_size, first, last) = (reader.long()?, reader.long()?, reader.long()?);
    if first != 0 || last as usize >= MOST_HUNKS {
        return Err(format!(
            "its hunks are numbered {first} to {last}, not 0 to under {MOST_HUNKS}"
        ));
    }
    let hunk = |_| {
        let size = reader.long()?;
        let choice = match size >> 30 {
            3 => reader.long()? >> 1 & 3, // the flags for AllocMem
            choice => choice,
        };
        let memory = [Memory::Any, Memory::Chip, Memory::Fast, Memory::Any][choice as usize];
        match 4 * (size & WITHOUT_MEMORY) {
            size @ ..=MOST_HUNK_BYTES => Ok(Hunk { memory, size, ..Hunk::default() }),
            size => Err(format!("a hunk has {size} bytes, and the limit is {MOST_HUNK_BYTES}")),
        }
    };
    (0..=last).map(hunk).collect()
}

fn body<'a>(reader: &mut Reader<'a>, mut hunks: Vec<Hunk<'a>>) -> Result<Executable<'a>, String> {
    let (count, mut started, mut ended) = (hunks.len(), 0, false);
    loop {
        // Anything may follow the last hunk, such as the padding of a file transfer.
        let is_complete = started == count && (ended || reader.rest().len() < 4);
        if is_complete && !reader.rest().starts_with(&HUNK_OVERLAY.to_be_bytes()) {
            return Ok(Executable { hunks, overlay: None });
        }
        let block = reader.long()? & WITHOUT_MEMORY;
        ended = block == HUNK_END;
        match (block, hunks[..started].last_mut()) {
            (HUNK_CODE | HUNK_DATA | HUNK_BSS, _) => {
                let hunk = hunks.get_mut(started).ok_or("it has more hunks than its header")?;
                let length = 4 * (reader.long()? & WITHOUT_MEMORY);
                if block != HUNK_BSS {
                    if length > hunk.size {
                        return Err(format!("hunk {started} is longer than its header says"));
                    }
                    hunk.data = reader.take(length as usize)?;
                }
                started += 1;
            }
            (HUNK_RELOC32, Some(hunk)) => relocations(reader, Reader::long, hunk, count)?,
            (HUNK_RELOC32SHORT | HUNK_DREL32, Some(hunk)) => {
                relocations(reader, Reader::word, hunk, count)?;
                reader.take(reader.at % 4)?;
            }
            (HUNK_SYMBOL, Some(hunk)) => {
                while let name @ [_, ..] = reader.counted()? {
                    hunk.labels.push((reader.long()?, padded_text(name)));
                }
            }
            // Line numbers that make no sense are no reason to refuse a program.
            (HUNK_DEBUG, Some(hunk)) => _ = line_numbers(reader.counted()?, hunk),
            (HUNK_END, _) => {}
            (HUNK_BREAK, _) if started == count => ended = true,
            // The hunks that the header has besides stay empty.
            (HUNK_OVERLAY, Some(_)) => {
                reader.counted()?;
                reader.long()?;
                return Ok(Executable { hunks, overlay: Some(reader.at) });
            }
            (HUNK_EXT, _) => return Err("it refers to other files, so it is not linked yet".into()),
            (HUNK_NAME | HUNK_DEBUG | ADVISORY.., _) => _ = reader.counted()?,
            _ => return Err(format!("a block of type ${block:x} cannot stand here")),
        }
    }
}

fn relocations<'a>(
    reader: &mut Reader<'a>,
    number: fn(&mut Reader<'a>) -> Result<u32, String>,
    hunk: &mut Hunk,
    hunk_count: usize,
) -> Result<(), String> {
    while let count @ 1.. = number(reader)? {
        let target = number(reader)? as usize;
        if target >= hunk_count {
            return Err(format!("a relocation refers to hunk {target}, which does not exist"));
        }
        for _ in 0..count {
            let offset = number(reader)?;
            if offset.saturating_add(4) > hunk.size {
                return Err(format!("a relocation at offset {offset} lies outside its hunk"));
            }
            hunk.relocations.push((offset, target));
        }
    }
    Ok(())
}

/// What `vasm -linedebug` writes: a base offset, `LINE`, a file's name, and lines with offsets.
fn line_numbers(bytes: &[u8], hunk: &mut Hunk) -> Result<(), String> {
    let mut reader = Reader { bytes, at: 0 };
    let base = reader.long()?;
    if reader.take(4)? == b"LINE" {
        let file: Arc<str> = padded_text(reader.counted()?).into();
        while !reader.rest().is_empty() {
            let (line, offset) = (reader.long()?, reader.long()?);
            hunk.lines.push((base.wrapping_add(offset), Arc::clone(&file), line));
        }
    }
    Ok(())
}

/// These names come from the computer that assembled the program, so they are taken as UTF-8.
fn padded_text(bytes: &[u8]) -> String {
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    host::printable_line(&String::from_utf8_lossy(name))
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        let taken = self.rest().get(..count).ok_or("the file ends too soon")?;
        self.at += count;
        Ok(taken)
    }

    fn word(&mut self) -> Result<u32, String> {
        Ok(self.take(2)?.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)))
    }

    fn long(&mut self) -> Result<u32, String> {
        Ok(self.word()? << 16 | self.word()?)
    }

    /// Bytes after their count in longs.
    fn counted(&mut self) -> Result<&'a [u8], String> {
        let longs = self.long()?;
        self.take(longs.saturating_mul(4) as usize)
    }
}
