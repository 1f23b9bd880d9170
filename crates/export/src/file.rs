//! Chooses the export that fits a scene and a file's extension.

use bus::Model;
use scene::{Library, Request, Scene};

use crate::{Disk, Error, chip_image, copper_source, disk, program_disk};

/// A real program's first picture is the system's, so that does not show when it has started.
const FRAMES_OF_A_PROGRAM: u32 = 101;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Disk,
    ChipImage,
    Source,
}

#[derive(Default)]
pub struct File {
    pub bytes: Vec<u8>,
    pub warning: Option<String>,
    /// What it holds, for a disk.
    pub summary: Option<String>,
}

impl Format {
    pub fn of_extension(lower_case: &str) -> Option<Self> {
        match lower_case {
            "adf" => Some(Format::Disk),
            "dat" => Some(Format::ChipImage),
            "s" | "asm" => Some(Format::Source),
            _ => None,
        }
    }

    /// What to load for it. A scene for both kinds of machine may name the VGA first.
    pub fn request(self, asked: &Request, library: &Library) -> Result<Request, scene::Error> {
        let mut request = Request { skips_code: self == Format::ChipImage, ..asked.clone() };
        if request.machine.is_none() {
            let scene = Scene::load(&request, library)?;
            request.machine = scene.machines().iter().copied().find(|model| model.is_amiga());
        }
        Ok(request)
    }

    pub fn write(self, scene: &Scene, frames: Option<u32>) -> Result<File, Error> {
        let named = |warning: &str| format!("{}: {warning}", scene.request().scene.display());
        match self {
            Format::Disk if let Some(executable) = scene.executable() => {
                let disk = program_disk(&scene.name(), executable)?;
                let unused = "the disk holds the program itself, so --frames changes nothing";
                let summary =
                    format!("the program, in {} of 880 KiB", disk.bytes_used.div_ceil(1024));
                let warning = frames.map(|_| unused.to_owned());
                Ok(File { bytes: disk.image, warning, summary: Some(summary) })
            }
            Format::Disk | Format::ChipImage if scene.has_real_cpu() => Err(Error::HasCode),
            Format::Disk => {
                let disk = disk(scene, frames)?;
                let summary = Some(summary(&disk, scene.model()));
                Ok(File { warning: disk.warning.as_deref().map(named), bytes: disk.image, summary })
            }
            Format::ChipImage => {
                let image = chip_image(scene, frames)?;
                let warning = (!image.undefined_registers.is_empty()).then(|| {
                    named(&format!(
                        "it relies on {} being 0, which the No-CPU Challenge leaves undefined: \
                         set each in the list",
                        image.undefined_registers.join(", ")
                    ))
                });
                Ok(File { bytes: image.bytes, warning, summary: None })
            }
            Format::Source => {
                let frames = frames.or(scene.has_real_cpu().then_some(FRAMES_OF_A_PROGRAM));
                Ok(File { bytes: copper_source(scene, frames)?.into(), ..File::default() })
            }
        }
    }
}

fn summary(disk: &Disk, model: Model) -> String {
    let content = match disk.frames {
        None => "the chips run alone".to_owned(),
        Some(frames) if disk.is_whole_turn => format!("one whole turn of {frames} frames"),
        Some(frames) => format!("a loop of {frames} frames"),
    };
    let machine = if model == Model::Ocs { "an A500 with 1 MiB" } else { "an A1200" };
    format!("{content}, in {} of 880 KiB, for {machine}", disk.bytes_used.div_ceil(1024))
}
