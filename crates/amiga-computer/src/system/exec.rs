//! exec.library: opening things, interrupts and the CPU. Memory, lists and messages have files of
//! their own.

use bus::custom;

use super::access::SP;
use super::layout::*;
use super::libraries::VERSION;
use super::{Reply, System, rom};

const SUPERVISOR: u16 = 0x2000;
const CACRF_ENABLE_AND_FREEZE: u32 = 3;

impl System {
    pub(super) fn exec(&mut self, function: &str) -> Option<Reply> {
        let (d0, d1, a0, a1) = (self.d(0), self.d(1), self.a(0), self.a(1));
        let result = match function {
            "OldOpenLibrary" => self.open_library(0),
            "OpenLibrary" => self.open_library(d0 as u16 as i16),
            "OpenResource" => self.open(RESOURCE_LIST, &self.text(a1)).unwrap_or(0),
            "OpenDevice" => self.open_device(),
            "FindResident" if self.text(a1) == "dos.library" => rom::address("dos_resident"),
            "FindResident" => 0,
            "SetFunction" => self.set_function(a1.wrapping_add_signed((a0 as i16).into()), d0),
            "SetIntVector" => self.set_handler(self.interrupt_vector(d0), a1),
            "GetCC" => (self.hardware.core.get_sr() & 0xff).into(),
            "SetSR" => {
                let old = self.hardware.core.get_sr();
                return Some(self.return_with_sr(old & !d1 as u16 | (d0 & d1) as u16, old.into()));
            }
            "SuperState" => self.super_state(),
            "CacheControl" => {
                let old = self.hardware.core.cacr;
                let mask = if self.is_aga() { d1 & CACRF_ENABLE_AND_FREEZE } else { 0 };
                self.hardware.core.cacr = old & !mask | d0 & mask;
                self.hardware.clear_cache();
                old
            }
            "ColdReboot" => return Some(self.end(0)),
            "Alert" => return Some(Reply::Stop(format!("it raised alert ${:08x}", self.d(7)))),
            _ => return self.exec_with_no_result(function),
        };
        Some(result.into())
    }

    fn exec_with_no_result(&mut self, function: &str) -> Option<Reply> {
        let (d0, a0, a1) = (self.d(0), self.a(0), self.a(1));
        match function {
            "CloseLibrary" | "CloseDevice" | "SumLibrary" | "RawIOInit" => {}
            // Debugging text, meant for the serial port.
            "RawPutChar" => self.console.print(&[d0 as u8]),
            "CacheClearU" | "CacheClearE" => self.hardware.clear_cache(),
            "AddIntServer" => self.add_server(d0, a1),
            "RemIntServer" => {
                let chain = self.pointer(self.interrupt_vector(d0));
                if self.remove_from(chain, a1) && self.nodes(chain).is_empty() {
                    self.hardware.write_custom(custom::INTENA, 1 << (d0 & 15));
                }
            }
            "Cause" => self.cause(a1),
            "UserState" if d0 == 0 => {}
            "UserState" => {
                let (stack, sr) = (self.a(SP), self.hardware.core.get_sr());
                self.set_a(SP, d0);
                self.hardware.core.set_sr(sr & !SUPERVISOR);
                self.set_a(SP, stack);
            }
            "StackSwap" => self.swap_stack(a0),
            _ => {
                let reply = self.exec_memory(function).or_else(|| self.exec_lists(function));
                return reply.or_else(|| self.exec_messages(function));
            }
        }
        Some(Reply::Nothing)
    }

    fn open_library(&mut self, version: i16) -> u32 {
        let name = self.text(self.a(1));
        self.wants_display |= name == "graphics.library";
        let base = self.open(LIB_LIST, &name);
        if base.is_none() {
            self.note_lack_of(&name);
        }
        base.filter(|_| version <= VERSION as i16).unwrap_or(0)
    }

    pub(super) fn interrupt_vector(&self, source: u32) -> u32 {
        self.bases.exec + INT_VECTS + IV_SIZE * (source & 15)
    }

    /// Fills an IntVector from an Interrupt, or empties it. Returns the one that was there.
    pub(super) fn set_handler(&mut self, vector: u32, interrupt: u32) -> u32 {
        let old = self.long(vector + IV_NODE);
        let field = |offset| if interrupt == 0 { 0 } else { self.long(interrupt + offset) };
        self.set_longs(vector, &[field(IS_DATA), field(IS_CODE), interrupt]);
        old
    }

    pub(super) fn add_server(&mut self, source: u32, interrupt: u32) {
        self.enqueue(self.pointer(self.interrupt_vector(source)), interrupt);
        self.hardware.write_custom(custom::INTENA, SETCLR | 1 << (source & 15));
    }

    pub(super) fn cause(&mut self, interrupt: u32) {
        if self.byte(interrupt + LN_TYPE) != NT_SOFTINT {
            self.set_byte(interrupt + LN_TYPE, NT_SOFTINT);
            self.enqueue(self.bases.exec + SOFT_INTS, interrupt);
            self.hardware.write_custom(custom::INTREQ, SETCLR | 1 << INTB_SOFTINT);
        }
    }

    /// The way back is on the stack of the mode that called.
    fn return_with_sr(&mut self, sr: u16, result: u32) -> Reply {
        let caller = self.pop();
        self.hardware.core.set_sr(sr);
        self.set_d(0, result);
        Reply::Jump(caller)
    }

    /// Goes on in supervisor mode with the task's stack, and returns the system's.
    fn super_state(&mut self) -> u32 {
        let (stack, sr) = (self.a(SP), self.hardware.core.get_sr());
        if sr & SUPERVISOR != 0 {
            return 0;
        }
        self.hardware.core.set_sr(sr | SUPERVISOR);
        let system_stack = self.a(SP);
        self.set_a(SP, stack);
        system_stack
    }

    /// `other` has a stack's lower end, upper end and pointer, and gets those of the old one.
    fn swap_stack(&mut self, other: u32) {
        let (caller, bounds) = (self.pop(), self.bases.process + TC_SPLOWER);
        let [lower, upper, pointer] = [0, 4, 8].map(|field| self.long(other + field));
        self.set_longs(
            other,
            &[self.long(bounds), self.long(self.bases.process + TC_SPUPPER), self.a(SP)],
        );
        self.set_longs(bounds, &[lower, upper]);
        self.set_a(SP, pointer);
        self.push(caller);
    }
}
