//! One frame's steps, packed. A script that sets single pixels costs about 7 bytes a pixel.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use bus::{Origin, ProgramError, Recorded, Step, Wait};

use crate::AnyComputer;

/// A step's kind, and its numbers.
type Fields = (u8, u32, u32, u8);

/// It leads to the next frame's, so a tape lives as long as some machine has yet to play it.
#[derive(Default)]
pub(super) struct Tape {
    /// For each step: its fields, its place in `origins`, and the bytes that it writes.
    packed: Vec<u8>,
    origins: Vec<Origin>,
    pub failure: Option<ProgramError>,
    /// The program does nothing after this.
    pub is_last: bool,
    pub claim: Option<Rc<AnyComputer>>,
    pub next: OnceCell<Rc<Tape>>,
}

impl Tape {
    pub fn pack(steps: &[Recorded], failure: Option<ProgramError>, is_last: bool) -> Self {
        let (mut packed, mut origins) = (Vec::new(), Vec::new());
        let mut known = HashMap::new();
        let mut index = 0;
        for Recorded { step, origin, .. } in steps {
            if origins.get(index) != Some(origin) {
                index = *known.entry((origin.file(), origin.line())).or_insert_with(|| {
                    origins.push(origin.clone());
                    origins.len() - 1
                });
            }
            packed = postcard::to_extend(&(fields(step), index), packed)
                .expect("a vector takes any number of bytes");
            if let Step::Mem { bytes, .. } = step {
                packed.extend_from_slice(bytes);
            }
        }
        packed.shrink_to_fit();
        origins.shrink_to_fit();
        Tape { packed, origins, failure, is_last, claim: None, next: OnceCell::new() }
    }

    /// The step at `offset`, its origin, and the offset of the step after it.
    pub fn read(&self, offset: usize) -> Option<(Step, &Origin, usize)> {
        let (((kind, first, second, byte), origin), mut rest): ((Fields, usize), _) =
            postcard::take_from_bytes(&self.packed[offset..]).ok()?;
        let step = match kind {
            b'm' => Step::Mem { address: first, bytes: rest.split_off(..second as usize)?.into() },
            b'f' => Step::Fill { address: first, count: second, byte },
            b'r' => Step::Reg { offset: first as u16, value: second as u16 },
            b'l' => Step::Filter { on: byte != 0 },
            b'o' => Step::Out { port: first as u16, value: byte },
            b'w' => Step::OutW { port: first as u16, value: second as u16 },
            b'i' => Step::In { port: first as u16 },
            b'p' => Step::Peek { address: first },
            b'F' => Step::Wait(Wait::Frame),
            b'L' => Step::Wait(Wait::Line(first as u16)),
            b'D' => Step::Wait(Wait::Delay(first)),
            _ => Step::Wait(Wait::Blit),
        };
        Some((step, &self.origins[origin], self.packed.len() - rest.len()))
    }

    pub fn ends_at(&self, offset: usize) -> bool {
        offset == self.packed.len()
    }

    pub fn size_in_bytes(&self) -> usize {
        self.packed.len() + size_of_val(&self.origins[..])
    }
}

impl Drop for Tape {
    /// One after another, since a long chain would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut tape) = next.and_then(Rc::into_inner) {
            next = tape.next.take();
        }
    }
}

fn fields(step: &Step) -> Fields {
    match *step {
        Step::Mem { address, ref bytes } => (b'm', address, bytes.len() as u32, 0),
        Step::Fill { address, count, byte } => (b'f', address, count, byte),
        Step::Reg { offset, value } => (b'r', offset.into(), value.into(), 0),
        Step::Filter { on } => (b'l', 0, 0, on.into()),
        Step::Out { port, value } => (b'o', port.into(), 0, value),
        Step::OutW { port, value } => (b'w', port.into(), value.into(), 0),
        Step::In { port } => (b'i', port.into(), 0, 0),
        Step::Peek { address } => (b'p', address, 0, 0),
        Step::Wait(Wait::Frame) => (b'F', 0, 0, 0),
        Step::Wait(Wait::Line(line)) => (b'L', line.into(), 0, 0),
        Step::Wait(Wait::Delay(clocks)) => (b'D', clocks, 0, 0),
        Step::Wait(Wait::Blit) => (b'B', 0, 0, 0),
        _ => unreachable!("the tape must learn the step `{step}`"),
    }
}
