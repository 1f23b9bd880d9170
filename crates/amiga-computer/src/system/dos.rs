//! dos.library: reading files, loading code and printing.

use std::sync::Arc;

use bus::Bus as _;

use super::access::{ADDRESS_MASK, latin_1};
use super::files::{DosError, Handle};
use super::layout::*;
use super::{Reply, System, rom};

const DOSTRUE: u32 = u32::MAX;
const MODE_NEWFILE: u32 = 1006;

// FileInfoBlock.
const FIB_DIRENTRYTYPE: u32 = 4;
const FIB_FILENAME: u32 = 8;
const FIB_ENTRYTYPE: u32 = 120;
const FIB_SIZEOF: u32 = 260;
const ST_USERDIR: u32 = 2;
const ST_FILE: u32 = -3_i32 as u32;

impl System {
    pub(super) fn dos(&mut self, function: &str) -> Option<Reply> {
        let (d1, d2, d3) = (self.d(1), self.d(2), self.d(3));
        let process = self.bases.process;
        let output = self.long(process + PR_COS);
        let result = match function {
            "Input" => Ok(self.long(process + PR_CIS)),
            "Output" => Ok(output),
            "IoErr" => Ok(self.long(process + PR_RESULT2)),
            "SetIoErr" => Ok(self.exchange(process + PR_RESULT2, d1)),
            "Cli" => Ok(self.bases.cli),
            "GetArgStr" => Ok(self.long(process + PR_ARGUMENTS)),
            "GetProgramDir" => Ok(self.long(process + PR_HOMEDIR)),
            "CurrentDir" => Ok(self.exchange(process + PR_CURRENTDIR, d1)),
            "Open" => self.open_file(&self.text(d1), d2 == MODE_NEWFILE),
            "Close" | "UnLock" => {
                self.release(d1);
                Ok(DOSTRUE)
            }
            "Read" => self.read(d1, d2, d3),
            "FRead" => {
                self.read(d1, d2, d3.saturating_mul(self.d(4))).map(|bytes| bytes / d3.max(1))
            }
            "FGetC" => {
                self.take_bytes(d1, 1).map(|byte| byte.first().map_or(u32::MAX, |&it| it.into()))
            }
            "Seek" => self.seek(d1, d2 as i32, d3 as i32),
            "Write" => self.write_from(d1, d2, d3),
            "WriteChars" => self.write_from(output, d1, d2),
            "PutStr" => self.write(output, &self.c_string(d1)).map(|_| 0),
            "FPuts" => self.write(d1, &self.c_string(d2)).map(|_| 0),
            "FPutC" => self.write(d1, &[d2 as u8]).map(|_| d2 & 0xff),
            "VPrintf" => self.print_formatted(output, d1, d2),
            "VFPrintf" => self.print_formatted(d1, d2, d3),
            "Flush" | "SetMode" => Ok(DOSTRUE),
            "IsInteractive" => {
                Ok(if matches!(self.files.handles.get(&d1), Some(Handle::Console)) {
                    DOSTRUE
                } else {
                    0
                })
            }
            "WaitForChar" | "CheckSignal" => Ok(0),
            // Arguments are not parsed, so this does for a program that needs none.
            "ReadArgs" if self.text(self.long(process + PR_ARGUMENTS)) == "\n" => {
                let needs_one = self.text(d1).to_uppercase().contains("/A");
                if needs_one { Err(DosError::ArgumentMissing) } else { Ok(self.bases.cli) }
            }
            "FreeArgs" => Ok(0),
            "Lock" => {
                self.find(&self.text(d1)).ok_or(DosError::NotFound).and_then(|it| self.add_lock(it))
            }
            "DupLock" => self.add_lock(self.files.path_of(d1)),
            "ParentDir" => match self.files.path_of(d1).split_last() {
                Some((_, parent)) => self.add_lock(parent.to_vec()),
                None => Ok(0),
            },
            "Examine" => {
                let path = self.files.path_of(d1);
                let size = self.files.read(&path).ok().map(|bytes| bytes.len());
                Ok(self.describe(d2, path.last().map_or("", String::as_str), size))
            }
            "ExamineFH" => {
                self.file(d1).map(|it| it.0.len()).map(|it| self.describe(d2, "", Some(it)))
            }
            "AllocDosObjectTagList" => Ok(self.new_structure(FIB_SIZEOF).unwrap_or(0)),
            "FreeDosObject" => {
                self.free_vec(d2 & ADDRESS_MASK);
                Ok(0)
            }
            "DeleteFile" | "Rename" | "CreateDir" | "SetComment" | "SetProtection" => {
                Err(self.refuse_write(&self.text(d1)))
            }
            "LoadSeg" | "NewLoadSegTagList" => self.load_segments_of(&self.text(d1)),
            "UnLoadSeg" => {
                self.unload_segments(d1);
                Ok(DOSTRUE)
            }
            "DateStamp" => {
                const TICKS_A_MINUTE: u64 = 3000;
                let ticks = self.hardware.chips.beam().frame;
                let (minutes, ticks) = (ticks / TICKS_A_MINUTE, ticks % TICKS_A_MINUTE);
                self.set_longs(d1 & ADDRESS_MASK, &[0, minutes as u32, ticks as u32]);
                Ok(d1)
            }
            "Execute" | "SystemTagList" => {
                return Some(self.execute(&self.text(d1), function == "Execute"));
            }
            "Exit" => {
                self.set_d(0, d1);
                return Some(Reply::Jump(rom::address("command_returned")));
            }
            _ => return None,
        };
        let result = result.unwrap_or_else(|error| {
            self.set_long(process + PR_RESULT2, error as u32);
            let counts = ["Read", "Write", "Seek", "FGetC", "FPutC", "FPuts", "VFPrintf"];
            if counts.contains(&function) { u32::MAX } else { 0 }
        });
        // Programs from the days of Kickstart 1 look for it here too.
        self.set_d(1, result);
        Some(result.into())
    }

    fn exchange(&mut self, address: u32, value: u32) -> u32 {
        let old = self.long(address);
        self.set_long(address, value);
        old
    }

    fn file(&mut self, handle: u32) -> Result<(&Arc<[u8]>, &mut usize), DosError> {
        match self.files.handles.get_mut(&handle) {
            Some(Handle::File { bytes, position }) => Ok((bytes, position)),
            Some(_) => Err(DosError::WrongType),
            None => Err(DosError::InvalidLock),
        }
    }

    /// Nobody types at the console, so it is always at its end.
    fn take_bytes(&mut self, handle: u32, count: u32) -> Result<Vec<u8>, DosError> {
        let (bytes, position) = match self.file(handle) {
            Err(DosError::WrongType) => return Ok(Vec::new()),
            file => file?,
        };
        let rest = &bytes[*position..];
        let taken = &rest[..rest.len().min(count as usize)];
        *position += taken.len();
        Ok(taken.to_vec())
    }

    fn read(&mut self, handle: u32, buffer: u32, count: u32) -> Result<u32, DosError> {
        let bytes = self.take_bytes(handle, count)?;
        self.set_bytes(buffer, &bytes);
        self.hardware.clear_cache();
        Ok(bytes.len() as u32)
    }

    /// Returns the old position.
    fn seek(&mut self, handle: u32, distance: i32, from: i32) -> Result<u32, DosError> {
        let (bytes, position) = self.file(handle)?;
        let start = match from {
            ..0 => 0,
            0 => *position,
            1.. => bytes.len(),
        };
        let new = start.checked_add_signed(distance as isize).filter(|&new| new <= bytes.len());
        Ok(std::mem::replace(position, new.ok_or(DosError::Seek)?) as u32)
    }

    fn write(&mut self, handle: u32, bytes: &[u8]) -> Result<u32, DosError> {
        match self.files.handles.get(&handle).ok_or(DosError::InvalidLock)? {
            Handle::Console => self.console.print(bytes),
            Handle::Nil => {}
            Handle::File { .. } => return Err(DosError::WriteProtected),
        }
        self.spend_on(bytes.len());
        Ok(bytes.len() as u32)
    }

    fn write_from(&mut self, handle: u32, buffer: u32, count: u32) -> Result<u32, DosError> {
        let bytes = self.bytes(buffer, count);
        self.write(handle, &bytes)
    }

    fn print_formatted(&mut self, handle: u32, format: u32, data: u32) -> Result<u32, DosError> {
        let (text, _) = self.format(format, data);
        self.write(handle, &text)
    }

    /// Fills in a FileInfoBlock. A folder has no size.
    fn describe(&mut self, info: u32, name: &str, size: Option<usize>) -> u32 {
        const LONGEST_NAME: usize = 107;
        let (info, name) = (info & ADDRESS_MASK, latin_1(name));
        let kind = if size.is_some() { ST_FILE } else { ST_USERDIR };
        let size = size.unwrap_or(0);
        self.spend_on(size + (1 << 16));
        self.clear(info, FIB_SIZEOF);
        self.set_long(info + FIB_DIRENTRYTYPE, kind);
        self.set_bytes(info + FIB_FILENAME, &name[..name.len().min(LONGEST_NAME)]);
        self.set_longs(info + FIB_ENTRYTYPE, &[kind, size as u32, size.div_ceil(512) as u32]);
        DOSTRUE
    }
}
