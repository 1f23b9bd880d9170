//! A copper source, assembled and started as a no-CPU image is.

mod pointers;

use std::rc::Rc;
use std::sync::Arc;

use bus::custom::{self, COP1LCH, COP1LCL, DMACON, dmacon};
use bus::{AnyCpu, Model, Program, ProgramError};
use copper::{Assembly, EntryError, Instruction};
use drivers::Context;
use drivers::settings::{Kind, Setting, SettingError, Settings};

use self::pointers::Filled;
pub(crate) use self::pointers::{Pointers, schema as pointers_schema};
use super::assembly::SourceFile;
use super::{FileKind, Loaded, Refusal, Source};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location};

pub(super) const KIND: FileKind = FileKind {
    key: "copper",
    help: "A copper list as assembler source.",
    extensions: &["s", "asm"],
    load,
};

struct CopperSource {
    location: Location,
    assembly: Arc<Assembly>,
    /// The assembly's bytes with the scene's pointers filled in, and its pictures after them.
    image: Rc<[u8]>,
    uses_sprites: bool,
    excuse: Option<String>,
}

fn load(location: &Location, document: &Document, files: &Files) -> Loaded {
    let assembly = SourceFile::of(location, document, files).data()?;
    of_assembly(assembly, None, location, document, files)
}

/// `excuse` says why the source's instructions do not run, if they were expected to.
pub(super) fn of_assembly(
    assembly: Assembly,
    excuse: Option<String>,
    location: &Location,
    document: &Document,
    files: &Files,
) -> Loaded {
    if assembly.bytes().is_empty() {
        return Err(Error::new(format!("{location}: the source has no data, so no copper list")));
    }
    let Filled { bytes, uses_sprites, .. } = pointers::fill(&assembly, document, files)?;
    Ok(Box::new(CopperSource {
        location: location.clone(),
        assembly: Arc::new(assembly),
        image: bytes.into(),
        uses_sprites,
        excuse,
    }))
}

impl CopperSource {
    fn entry(&self, settings: &Settings) -> Result<u32, Refusal> {
        let label = settings.value("entry").to_string();
        let label = Some(label.as_str()).filter(|label| !label.is_empty());
        self.assembly.entry(label).map_err(|error| match error {
            EntryError::UnknownLabel { .. } => {
                Refusal::Setting(SettingError::new("entry", error.to_string()))
            }
            EntryError::Unclear { .. } => Refusal::Other(Error::new(format!(
                "{}: {error}; name its label with `--entry LABEL`, or `entry` in a scene file",
                self.location
            ))),
            _ => Refusal::Other(Error::new(format!("{}: {error}", self.location))),
        })
    }
}

impl Source for CopperSource {
    /// OCS, unless the list needs more.
    fn machines(&self) -> Vec<Model> {
        let fits = Model::Ocs.holds(self.assembly.origin(), self.image.len());
        if fits && !uses_aga(&self.assembly) {
            vec![Model::Ocs, Model::Aga]
        } else {
            vec![Model::Aga, Model::Ocs]
        }
    }

    fn settings(&self, _: Model) -> Vec<Setting> {
        vec![Setting::new("entry", Kind::Text, "", "The label at which the copper starts.")]
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        let AnyCpu::Amiga(cpu) = context.cpu else {
            unreachable!("a copper source lists only Amigas")
        };
        let (model, origin, image) = (cpu.model(), self.assembly.origin(), Rc::clone(&self.image));
        if !model.holds(origin, image.len()) {
            let chip_ram = model.memory().len();
            return Err(Refusal::Other(Error::new(format!(
                "{}: the data reaches to byte {}, and machine {model} has {chip_ram} bytes \
                 ({} KiB) of chip RAM",
                self.location,
                origin as usize + image.len(),
                chip_ram >> 10
            ))));
        }
        let (entry, uses_sprites) = (self.entry(settings)?, self.uses_sprites);
        Ok(Box::pin(async move {
            context.music.leave_room(origin as usize + image.len()).map_err(ProgramError::new)?;
            cpu.write(origin, &image);
            for (register, value) in custom::NO_CPU_START {
                let value = match register {
                    COP1LCH => (entry >> 16) as u16,
                    COP1LCL => entry as u16,
                    DMACON if uses_sprites => value | dmacon::SPREN,
                    _ => value,
                };
                cpu.set(register, value);
            }
            Ok(())
        }))
    }

    fn warnings(&self) -> Vec<String> {
        let own = self.assembly.warnings().iter().map(ToString::to_string);
        self.excuse.iter().cloned().chain(own).collect()
    }

    fn uses_overscan(&self) -> bool {
        true
    }

    fn assembly(&self) -> Option<Arc<Assembly>> {
        Some(Arc::clone(&self.assembly))
    }
}

/// Whether the first list asks for something that only AGA has. Many OCS lists write AGA's
/// registers too, but only to put them back as they are at power-on.
pub(super) fn uses_aga(assembly: &Assembly) -> bool {
    let Ok(entry) = assembly.entry(None) else { return false };
    let offsets = (entry - assembly.origin()..).step_by(4);
    let list = offsets.map_while(|offset| Instruction::read(assembly.bytes(), offset));
    list.take_while(|instruction| !instruction.is_end()).any(needs_aga)
}

/// Whether any two words are a register's offset and a value that asks for AGA.
pub(super) fn might_use_aga(bytes: &[u8]) -> bool {
    let pairs = bytes.windows(4).step_by(2).filter(|pair| pair[0] <= 1);
    pairs.filter_map(|pair| Instruction::read(pair, 0)).any(needs_aga)
}

fn needs_aga(instruction: Instruction) -> bool {
    use Instruction::Move;
    match instruction {
        Move { register: custom::FMODE, value } => value != 0,
        Move { register: custom::BPLCON0, value } => value & 0x0010 != 0,
        Move { register: custom::BPLCON3, value } => value & 0xe200 != 0,
        Move { register: custom::BPLCON4, value } => value & 0xff00 != 0,
        _ => false,
    }
}
