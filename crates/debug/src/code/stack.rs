//! The call stack. Calls made in the current frame are known. Earlier ones are found as return
//! addresses on the stack: numbers that lead to just after a call.

use guest::{Computer, Flow};

use crate::Debugger;

/// How much of the stack to search.
const MOST_BYTES: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caller {
    /// The instruction that is running, or that made the call, or was the last before a handler.
    pub address: u32,
    /// How it was left for the entry before it. The first has none.
    pub flow: Option<Flow>,
}

impl Debugger {
    /// From the current instruction outwards. It is empty for an ideal CPU.
    pub fn stack(&self) -> Vec<Caller> {
        let Some(computer) = self.computer() else { return Vec::new() };
        let code = &self.log().code;
        let mut callers = vec![Caller { address: computer.pc(), flow: None }];
        let mut top = computer.stack();
        let mut routine = code.index_at(self.moment()).map_or(0, |at| code.executed[at].routine);
        while let Some(entry) = code.routines[routine as usize].entry {
            callers.push(Caller { address: entry.site, flow: Some(entry.flow) });
            (routine, top) = (entry.parent, entry.stack);
        }
        let is_amiga = self.model().is_amiga();
        let found = (top..top.saturating_add(MOST_BYTES)).step_by(2).filter_map(|slot| {
            return_addresses(computer, slot, is_amiga).find_map(|it| call_before(computer, it))
        });
        callers.extend(found.map(|address| Caller { address, flow: Some(Flow::Call) }));
        callers
    }
}

/// What the bytes at `slot` lead to if they are one: on a PC, a near one and then a far one.
fn return_addresses(
    computer: &dyn Computer,
    slot: u32,
    is_amiga: bool,
) -> impl Iterator<Item = u32> {
    let bytes = [0, 1, 2, 3].map(|byte| computer.peek(slot.wrapping_add(byte)).unwrap_or(0));
    let (offset, segment) = (u32::from_le_bytes(bytes) & 0xffff, u32::from_le_bytes(bytes) >> 16);
    let candidates = match computer.register("cs") {
        _ if is_amiga => [Some(u32::from_be_bytes(bytes)).filter(|it| it % 2 == 0), None],
        cs => [cs.map(|cs| 16 * cs.value + offset), Some(16 * segment + offset)],
    };
    candidates.into_iter().flatten()
}

fn call_before(computer: &dyn Computer, address: u32) -> Option<u32> {
    (2..=6).filter_map(|bytes| address.checked_sub(bytes)).find(|&start| {
        computer.peek(start).is_some() && {
            let (text, bytes) = computer.disassemble(start);
            let is_call = ["bsr", "jsr", "call"].iter().any(|name| text.starts_with(name));
            is_call && start + bytes == address
        }
    })
}
