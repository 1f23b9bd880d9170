//! The projects that `rasterbox new` can start.

use clap::ValueEnum;
use clap::builder::PossibleValue;

/// In the names and texts below, this stands for the project's name.
pub const NAME: &str = "NAME";

#[derive(Clone)]
pub struct Template {
    pub name: &'static str,
    pub about: &'static str,
    /// The key in the scene's `[program]`, and the file that it names.
    pub program: (&'static str, &'static str),
    /// The lines that follow in the scene.
    pub rest_of_scene: &'static str,
    /// Each file under `roms/`, and the name of its copy. The first is the one to change.
    pub files: &'static [(&'static str, &'static str)],
    /// The words of the command that makes the program from that file, if it takes one.
    pub build: &'static [&'static str],
}

const SETTINGS_GO_HERE: &str =
    "# Values for its settings go here. `rasterbox list` on this file names them.\n";

const TEMPLATES: &[Template] = &[
    Template {
        name: "vga",
        about: "Lua: a pattern in 256 colours",
        program: ("script", "NAME.lua"),
        rest_of_scene: SETTINGS_GO_HERE,
        files: &[("templates/vga.lua", "NAME.lua")],
        build: &[],
    },
    Template {
        name: "amiga",
        about: "Lua: a copper sky behind a blitter polygon",
        program: ("script", "NAME.lua"),
        rest_of_scene: SETTINGS_GO_HERE,
        files: &[("templates/amiga.lua", "NAME.lua")],
        build: &[],
    },
    Template {
        name: "copper",
        about: "A copper list in assembler",
        program: ("copper", "NAME.s"),
        rest_of_scene: SETTINGS_GO_HERE,
        files: &[("templates/copper.s", "NAME.s")],
        build: &[],
    },
];

impl ValueEnum for Template {
    fn value_variants<'a>() -> &'a [Self] {
        TEMPLATES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about))
    }
}
