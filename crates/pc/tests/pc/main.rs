//! Small programs, and what they must find, show and print.

mod code;
mod devices;
mod dos;
mod loading;
mod repeatable;

use std::sync::Arc;

use guest::{Computer, Folder, Input, Status};
use host::InMemory;
use rasterbox_pc::{Config, Pc};

/// Where a .COM file's segment starts.
const SEGMENT: u32 = 0x1920;

fn load_from(host: InMemory, bytes: &[u8], config: Config) -> Result<Pc, String> {
    Pc::load(bytes, "here/demo.com", config, Folder::new(Arc::new(host), "here"))
}

fn load(code: &[&[u8]]) -> Pc {
    load_from(InMemory::default(), &code.concat(), Config::default()).unwrap()
}

/// What the tests do to a PC.
trait Drive: Computer + Sized {
    fn after(mut self, frames: u32) -> Self {
        (0..frames).for_each(|_| _ = self.run(u32::MAX));
        self
    }

    /// Presses and releases each key, a frame apart.
    fn typing(self, keys: &str) -> Self {
        keys.split(' ').fold(self, |mut pc, name| {
            pc.input(Input::Press(name.parse().unwrap()));
            pc.input(Input::Release(name.parse().unwrap()));
            pc.after(1)
        })
    }

    fn get(&self, name: &str) -> u32 {
        guest::CpuRegister::find(&self.registers(), name).unwrap().value
    }

    /// At an offset in the program's segment.
    fn bytes(&self, offset: u32, count: u32) -> Vec<u8> {
        (offset..offset + count).map(|offset| self.peek(SEGMENT + offset).unwrap()).collect()
    }

    fn cause(&self) -> &str {
        match self.status() {
            Status::Stopped { cause, .. } => cause,
            other => panic!("not stopped: {other:?}"),
        }
    }
}

impl Drive for Pc {}
