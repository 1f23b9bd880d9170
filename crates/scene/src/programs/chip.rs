//! A chip RAM image that runs with no CPU, as the No-CPU Amiga Demo Challenge defines it.

use std::rc::Rc;

use bus::{AnyCpu, Model, Program, ProgramError, custom};
use drivers::Context;
use drivers::settings::Settings;

use super::{FileKind, Loaded, Refusal, Source};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location};

pub(super) const KIND: FileKind = FileKind {
    key: "chip",
    help: "A no-CPU chip RAM image, plain or packed with ZX0.",
    extensions: &["dat", "zx0"],
    load,
};

/// Well above any chip RAM, so that an image which is too large can be told its size.
const MAX_UNPACKED_BYTES: usize = 16 << 20;

struct Image {
    location: Location,
    bytes: Rc<[u8]>,
}

fn load(location: &Location, _: &Document, files: &Files) -> Loaded {
    let refuse = |why: String| Error::new(format!("{location}: {why}"));
    let mut bytes = files.bytes(location)?;
    if location.has_extension("zx0") {
        bytes = unpack(&bytes).map_err(refuse)?;
    }
    if bytes.is_empty() {
        return Err(refuse("the image is empty".into()));
    }
    Ok(Box::new(Image { location: location.clone(), bytes: bytes.into() }))
}

fn unpack(mut packed: &[u8]) -> Result<Vec<u8>, String> {
    let settings =
        zx0decompress::Settings { classic_mode: false, max_output_size: MAX_UNPACKED_BYTES };
    match zx0decompress::decompress_with_settings(&mut packed, settings) {
        Ok(bytes) if bytes.len() < MAX_UNPACKED_BYTES => Ok(bytes),
        Ok(_) => Err(format!("it unpacks past the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)),
        Err(error) => Err(format!("this is not valid ZX0: {error}")),
    }
}

/// The program that loads `image` at address 0 and starts its copper list.
pub(super) fn start(
    context: Context,
    location: &Location,
    image: Rc<[u8]>,
) -> Result<Program, Refusal> {
    let AnyCpu::Amiga(cpu) = context.cpu else { unreachable!("an image lists only Amigas") };
    let (model, size) = (cpu.model(), image.len());
    if !model.holds(0, size) {
        let chip_ram = model.memory().len();
        return Err(Refusal::Other(Error::new(format!(
            "{location}: the image has {size} bytes, and machine {model} has {chip_ram} bytes \
             ({} KiB) of chip RAM",
            chip_ram >> 10
        ))));
    }
    Ok(Box::pin(async move {
        context.music.leave_room(size).map_err(ProgramError::new)?;
        cpu.write(0, &image);
        for (register, value) in custom::NO_CPU_START {
            cpu.set(register, value);
        }
        Ok(())
    }))
}

impl Source for Image {
    fn machines(&self) -> Vec<Model> {
        vec![Model::Aga, Model::Ocs]
    }

    fn start(&self, context: Context, _: &Settings) -> Result<Program, Refusal> {
        start(context, &self.location, Rc::clone(&self.bytes))
    }
}
