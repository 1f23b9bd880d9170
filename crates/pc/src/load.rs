//! .COM and MZ files, and the state in which DOS starts them.

use std::ops::Range;
use std::path::Path;

use x86::Register::*;
use x86::linear;

use crate::system::{Call, MEMORY_TOP, PSP};

/// Only 633 KiB can be loaded, but an MZ file may carry data after that part.
pub const MOST_BYTES: u64 = 16 << 20;

pub(crate) const PSP_ADDRESS: u32 = PSP as u32 * 16;
/// The segment after the PSP, where the program itself goes.
const IMAGE: u16 = PSP + 0x10;
/// A segment, less the PSP and one word of stack.
const MOST_COM_BYTES: usize = 0x1_0000 - 0x100 - 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Com,
    Mz,
}

impl Kind {
    /// What a file with this name and these first bytes is. Only its name tells a .COM file.
    pub fn of(head: &[u8], name: &str) -> Option<Kind> {
        if head.starts_with(b"MZ") || head.starts_with(b"ZM") {
            return Some(Kind::Mz);
        }
        Path::new(name).extension()?.eq_ignore_ascii_case("com").then_some(Kind::Com)
    }
}

pub(crate) struct Program<'a> {
    pub file: &'a [u8],
    /// The part of the file that is loaded.
    pub image: Range<usize>,
    /// Where segments are named in it, as an offset and a segment.
    relocations: &'a [[u8; 4]],
    /// The segment after its memory.
    end: u16,
    entry: (u16, u16),
    stack: (u16, u16),
}

/// Like DOS, it takes whatever has no MZ header as a .COM file.
pub(crate) fn parse<'a>(file: &'a [u8], name: &str) -> Result<Program<'a>, String> {
    match file.len() {
        _ if Kind::of(file, name) == Some(Kind::Mz) => parse_mz(file),
        0 => Err("the file is empty".into()),
        size @ ..=MOST_COM_BYTES => Ok(Program {
            file,
            image: 0..size,
            relocations: &[],
            end: MEMORY_TOP,
            entry: (PSP, 0x100),
            stack: (PSP, 0xfffe),
        }),
        size => Err(format!("it has {size} bytes, but a .COM file may have {MOST_COM_BYTES}")),
    }
}

fn parse_mz(file: &[u8]) -> Result<Program<'_>, String> {
    let word = |offset: usize| Some(u16::from_le_bytes(*file.get(offset..)?.first_chunk()?));
    word(0x18).ok_or("the file ends inside its MZ header")?;
    let [_, last_page, pages, relocations, header, least, most, ss, sp, _, ip, cs, table] =
        std::array::from_fn(|index| word(2 * index).unwrap_or(0));

    // The DOS part of these only says that it is not the program.
    let new_header = word(0x3c).filter(|_| table >= 0x40 && word(0x3e) == Some(0));
    if let Some(b"PE\0\0" | [b'N', b'E', ..]) =
        new_header.and_then(|it| file.get(it.into()..)?.first_chunk())
    {
        return Err("it is a program for Windows, not for DOS".into());
    }

    // DOS goes by whole pages, and small intros keep code in the field for the last page's bytes.
    let (start, end) = (usize::from(header) * 16, usize::from(pages & 0x7ff) * 512);
    let promised = end.saturating_sub(512) + usize::from(last_page).clamp(1, 512);
    if start >= end.min(file.len()) {
        return Err("its MZ header leaves no room for code".into());
    }
    if file.len() + 512 <= promised {
        let size = file.len();
        return Err(format!("the file is cut short: it has {size} of its {promised} bytes"));
    }
    let (paragraphs, free) = ((end - start) / 16, usize::from(MEMORY_TOP - IMAGE));
    let needed = paragraphs + usize::from(least);
    if needed > free {
        return Err(format!(
            "it needs {} KiB of memory, but DOS has {}",
            needed.div_ceil(64),
            free / 64
        ));
    }
    let wanted =
        if most == 0 { free } else { (paragraphs + usize::from(most)).clamp(needed, free) };
    let table = file.get(table.into()..).unwrap_or_default().as_chunks().0;
    Ok(Program {
        file,
        image: start..end.min(file.len()),
        relocations: table
            .get(..relocations.into())
            .ok_or("the file ends inside its relocations")?,
        end: IMAGE + wanted as u16,
        entry: (IMAGE.wrapping_add(cs), ip),
        stack: (IMAGE.wrapping_add(ss), sp),
    })
}

impl Program<'_> {
    pub fn addresses(&self) -> Range<u32> {
        linear(IMAGE, 0)..linear(IMAGE, 0) + self.image.len() as u32
    }

    pub fn start(&self, call: &mut Call, name: &str) {
        call.start_process(name, self.end);
        call.set_bytes(linear(IMAGE, 0), &self.file[self.image.clone()]);
        for &[a, b, c, d] in self.relocations {
            let (offset, segment) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
            let address = linear(IMAGE.wrapping_add(segment), offset);
            let segment = call.word(address).wrapping_add(IMAGE);
            call.set_word(address, segment);
        }

        // DOSBox's values. A small intro saves bytes by counting on them.
        let ((cs, ip), (ss, sp)) = (self.entry, self.stack);
        let segments = [(Cs, cs), (Ds, PSP), (Es, PSP), (Ss, ss)];
        let others = [(Cx, 0xff), (Dx, PSP), (Si, ip), (Di, sp), (Sp, sp), (Bp, 0x091c)];
        for (register, value) in segments.into_iter().chain(others) {
            call[register] = value;
        }
        call.cpu.ip = ip;
        call.cpu.flags.set_word(0x7202);
    }
}
