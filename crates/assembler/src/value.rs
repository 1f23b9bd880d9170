//! Numbers, and addresses that are not known until the program is loaded.

use std::ops::{Add, Neg, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub number: i32,
    pub anchor: Anchor,
}

/// What the loader has yet to add to a value's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Nothing: it is a plain number.
    None,
    /// Nothing: it is an address, but one that is known.
    Fixed,
    /// The address of a section, so many times. A label has it once, and `end-start` not at all.
    Section { index: u16, times: i16 },
    /// Something that no loader can work out, as for `label>>16`.
    Tangled,
}

impl Value {
    /// Whether the number is all that there is to it.
    pub fn is_known(self) -> bool {
        matches!(self.anchor, Anchor::None | Anchor::Fixed)
    }

    pub fn is_address(self) -> bool {
        matches!(self.anchor, Anchor::Fixed | Anchor::Section { times: 1, .. })
    }

    /// `number`, which came of the two by anything but adding or subtracting.
    pub fn derived(self, other: Value, number: i32) -> Value {
        let is_known = self.is_known() && other.is_known();
        Value { number, anchor: if is_known { Anchor::None } else { Anchor::Tangled } }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Value { number, anchor: Anchor::None }
    }
}

impl Add for Value {
    type Output = Value;

    fn add(self, other: Value) -> Value {
        use Anchor::{Fixed, Section, Tangled};
        let anchor = match (self.anchor, other.anchor) {
            (Fixed, Fixed) => Anchor::None,
            (Anchor::None, anchor) | (anchor, Anchor::None) => anchor,
            (Fixed, anchor) | (anchor, Fixed) => anchor,
            (Section { index, times }, Section { index: same, times: more }) if index == same => {
                match times.checked_add(more) {
                    Some(0) => Anchor::None,
                    Some(times) => Section { index, times },
                    None => Tangled,
                }
            }
            _ => Tangled,
        };
        Value { number: self.number.wrapping_add(other.number), anchor }
    }
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        let anchor = match self.anchor {
            Anchor::Section { index, times } => {
                Anchor::Section { index, times: times.wrapping_neg() }
            }
            anchor => anchor,
        };
        Value { number: self.number.wrapping_neg(), anchor }
    }
}

impl Sub for Value {
    type Output = Value;

    fn sub(self, other: Value) -> Value {
        self.add(-other)
    }
}
