//! Exec's tasks, signals, ports and semaphores, for the one task that there is.

use super::layout::*;
use super::{Reply, System};

// What a port does when a message arrives.
const PA_SIGNAL: u8 = 0;
const PA_SOFTINT: u8 = 1;

impl System {
    pub(super) fn exec_messages(&mut self, function: &str) -> Option<Reply> {
        let (d0, d1, a0, a1) = (self.d(0), self.d(1), self.a(0), self.a(1));
        let (exec, task) = (self.bases.exec, self.bases.process);
        let result = match function {
            "FindTask" if a1 == 0 || self.text(a1) == self.text(self.long(task + LN_NAME)) => task,
            "FindTask" => 0,
            "SetTaskPri" => {
                let old = self.byte(a1 + LN_PRI) as i8;
                self.set_byte(a1 + LN_PRI, d0 as u8);
                old as u32
            }
            "SetSignal" => self.change_bits(task + TC_SIGRECVD, d1, d0),
            "AllocSignal" => self.alloc_signal(d0 as u8).map_or(u32::MAX, u32::from),
            "FindPort" => self.find_name(exec + PORT_LIST, &self.text(a1)),
            "FindSemaphore" => self.find_name(exec + SEMAPHORE_LIST, &self.text(a1)),
            "GetMsg" => self.remove_head(a0 + MP_MSGLIST),
            "CreateMsgPort" => self.create_port().unwrap_or(0),
            "CreateIORequest" => self.create_request(a0, d0).unwrap_or(0),
            "CheckIO" if self.byte(a1 + LN_TYPE) == NT_MESSAGE => 0,
            "CheckIO" => a1,
            "AttemptSemaphore" | "AttemptSemaphoreShared" => 1,
            _ => return self.exec_messages_with_no_result(function),
        };
        Some(result.into())
    }

    fn exec_messages_with_no_result(&mut self, function: &str) -> Option<Reply> {
        let (d0, a0, a1) = (self.d(0), self.a(0), self.a(1));
        match function {
            "Signal" => _ = self.change_bits(a1 + TC_SIGRECVD, d0, d0),
            "FreeSignal" => self.free_signal(d0 as u8),
            "AddPort" => {
                self.new_list(a1 + MP_MSGLIST);
                self.enqueue(self.bases.exec + PORT_LIST, a1);
            }
            "RemPort" => _ = self.remove_from(self.bases.exec + PORT_LIST, a1),
            "PutMsg" => self.put_message(a0, a1, NT_MESSAGE),
            "ReplyMsg" => self.reply(a1),
            "DeleteMsgPort" if a0 == 0 => {}
            "DeleteMsgPort" => {
                self.free_signal(self.byte(a0 + MP_SIGBIT));
                self.free_vec(a0);
            }
            "DeleteIORequest" => self.free_vec(a0),
            // Nobody else could hold one.
            "InitSemaphore" | "ObtainSemaphore" | "ObtainSemaphoreShared" | "ReleaseSemaphore" => {}
            _ => return None,
        }
        Some(Reply::Nothing)
    }

    pub(super) fn init_port(&mut self, port: u32, signal: u8) {
        self.set_byte(port + LN_TYPE, NT_MSGPORT);
        self.set_byte(port + MP_SIGBIT, signal);
        self.set_long(port + MP_SIGTASK, self.bases.process);
        self.new_list(port + MP_MSGLIST);
    }

    pub(super) fn create_request(&mut self, port: u32, size: u32) -> Option<u32> {
        let request = self.new_structure(size)?;
        self.set_byte(request + LN_TYPE, NT_REPLYMSG);
        self.set_long(request + MN_REPLYPORT, port);
        self.set_word(request + MN_LENGTH, size as u16);
        Some(request)
    }

    pub(super) fn reply(&mut self, message: u32) {
        self.put_message(self.pointer(message + MN_REPLYPORT), message, NT_REPLYMSG);
    }

    fn put_message(&mut self, port: u32, message: u32, kind: u8) {
        self.set_byte(message + LN_TYPE, kind);
        if port == 0 {
            // It is in no list, and WaitIO will unlink it.
            return self.set_longs(message, &[message, message]);
        }
        // Programs that only ever wait for their own request leave the port's list unmade.
        if self.pointer(port + MP_MSGLIST) == 0 {
            self.new_list(port + MP_MSGLIST);
        }
        self.add_tail(port + MP_MSGLIST, message);
        let (owner, signal) = (self.pointer(port + MP_SIGTASK), self.byte(port + MP_SIGBIT));
        match self.byte(port + MP_FLAGS) & 3 {
            _ if owner == 0 => {}
            PA_SIGNAL => _ = self.change_bits(owner + TC_SIGRECVD, 1 << (signal & 31), u32::MAX),
            PA_SOFTINT => self.cause(owner),
            _ => {}
        }
    }

    fn create_port(&mut self) -> Option<u32> {
        let signal = self.alloc_signal(u8::MAX)?;
        self.new_structure(MP_SIZE).inspect(|&port| self.init_port(port, signal))
    }

    /// `wanted` is -1 for any.
    fn alloc_signal(&mut self, wanted: u8) -> Option<u8> {
        let task = self.bases.process;
        let is_free = |signal: u8| self.long(task + TC_SIGALLOC) >> signal & 1 == 0;
        let signal = (0..32).rev().find(|&it| is_free(it) && [it, u8::MAX].contains(&wanted))?;
        self.change_bits(task + TC_SIGALLOC, 1 << signal, u32::MAX);
        self.change_bits(task + TC_SIGRECVD, 1 << signal, 0);
        Some(signal)
    }

    fn free_signal(&mut self, signal: u8) {
        self.change_bits(self.bases.process + TC_SIGALLOC, 1_u32.unbounded_shl(signal.into()), 0);
    }

    /// Returns the long as it was.
    fn change_bits(&mut self, address: u32, mask: u32, bits: u32) -> u32 {
        let old = self.long(address);
        self.set_long(address, old & !mask | bits & mask);
        old
    }
}
