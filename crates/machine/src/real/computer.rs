//! Either computer.
#![allow(unused, unreachable_code)]
use super::tap::Tap;
use crate::chips::ChipsMut;
use crate::{Chips, Watcher};
use guest::Computer;
use std::ops::{Deref, DerefMut};

#[derive(Clone)]
pub enum AnyComputer {}

impl Deref for AnyComputer {
    type Target = dyn Computer;
    fn deref(&self) -> &Self::Target {
        match *self {}
    }
}

impl DerefMut for AnyComputer {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match *self {}
    }
}

impl AnyComputer {
    pub fn chips(&self) -> Chips<'_> {
        match *self {}
    }
    pub(crate) fn chips_mut(&mut self) -> ChipsMut<'_> {
        match *self {}
    }
    pub(super) fn run_observed(&mut self, limit: u32, tap: &mut Tap<impl Watcher>) -> u32 {
        match *self {}
    }
}

/// Whether an address lies in the stand-in for the system.
pub fn is_rom(model: bus::Model, address: u32) -> bool {
    address >= if model.is_amiga() { 0xf80000 } else { 0xc0000 }
}
