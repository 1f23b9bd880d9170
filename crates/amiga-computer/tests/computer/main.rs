//! Programs, written as 68000 source, on the whole computer.

mod common;
mod disks;
mod dos;
mod exec;
mod faults;
mod graphics;
mod loading;
mod peripherals;
mod random;
mod snapshots;
mod timing;
