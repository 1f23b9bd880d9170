//! The projects that `rasterbox new` and the window can start.

use std::path::{Path, PathBuf};

use crate::Library;

const SCHEMA_FILE: &str = "scene.schema.json";
const EDITOR_FOLDER: &str = ".editor";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Language {
    Lua,
    Copper,
    M68000,
    /// The scene runs the .COM file that NASM makes of the source.
    Nasm,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Template {
    pub name: &'static str,
    /// One line.
    pub about: &'static str,
    language: Language,
    /// The file to change, under `roms/`.
    source: &'static str,
    /// The files beside it that it includes.
    includes: &'static [&'static str],
    /// Lines for the top of the scene file.
    scene_keys: &'static str,
}

impl Template {
    /// The plain starts, then the effects, then the tutorial's steps.
    #[rustfmt::skip]
    pub const ALL: &[Template] = &[
        lua("vga", "templates/vga.lua", "Lua: a pattern in 256 colours"),
        lua("amiga", "templates/amiga.lua", "Lua: a copper sky behind a blitter polygon"),
        lua("intro", "templates/intro.lua", "Lua: a logo, stars, a sine scroller and music")
            .including(&["tune.mod"]),
        copper("copper", "templates/copper.s", "A copper list in assembler"),
        m68000("68000", "templates/68000.s", "68000: takes the Amiga and bounces a ball"),
        nasm("dos", "templates/dos.asm", "NASM: rings in mode 13h"),

        lua("fire", "lua/fire.lua", "Lua: heat that rises as the mean of its neighbours")
            .including(&["fractal.lua"]),
        lua("rotozoom", "lua/rotozoom.lua", "Lua: a texture, turned by one step a pixel"),
        lua("plasma", "lua/plasma.lua", "Lua: the sum of moving views of a fractal")
            .including(&["fractal.lua"]),
        lua("tunnel", "lua/tunnel.lua", "Lua: a table of angles and depths, plus an offset"),
        lua("landscape", "lua/landscape.lua", "Lua: voxel columns, clouds and a fake roll")
            .including(&["fractal.lua"]),
        lua("landscape-dots", "lua/landscape-dots.lua", "Lua: a height map as dots")
            .including(&["fractal.lua"]),
        lua("landscape-polygons", "lua/landscape-polygons.lua", "Lua: a height map as triangles")
            .including(&["fractal.lua"]),
        lua("triangles", "lua/triangles.lua", "Lua: a triangle filler and a spinning solid"),
        lua("paper-fold", "lua/paper-fold.lua", "Lua: eight vertices and a shadow"),
        lua("raster-bars", "lua/raster-bars.lua", "Lua: a new DAC colour on every line"),
        lua("copper-bars", "lua/copper-bars.lua", "Lua: bars that are only in the copper list"),
        lua("copper-fold", "lua/copper-fold.lua", "Lua: a picture folded by the modulos"),
        lua("relief", "lua/relief.lua", "Lua: a depth picture, lit by look-ups"),
        m68000("pattern-sphere-68k", "68000/pattern-sphere.s", "68000: pattern shading")
            .including(&["system.i", "sphere-corners.i", "sphere-bands.i", "light.bpl"])
            .with_keys("overscan = false\n"),
        m68000("copper-cube-68k", "68000/copper-cube.s", "68000: the copper fade")
            .including(&["system.i", "cube-corners.i", "cube-faces.i"])
            .with_keys("machines = [\"aga\", \"ocs\"]\noverscan = false\n"),
        copper("no-cpu", "copper/no-cpu.s", "A whole demo in a copper list")
            .including(&["no-cpu-logo.bpl"])
            .with_keys("overscan = false\n"),
        nasm("fire-com", "dos/fire.asm", "NASM: the fire").including(&["vga.inc"]),
        nasm("rotozoom-com", "dos/rotozoom.asm", "NASM: the rotozoom, in blocks")
            .including(&["vga.inc"]),

        lua("tutorial-1-pixel", "tutorial/1-pixel.lua", "The tutorial's pixel"),
        lua("tutorial-2-palette", "tutorial/2-palette.lua", "The tutorial's palette"),
        lua("tutorial-3-plasma", "tutorial/3-plasma.lua", "The tutorial's plasma"),
        lua("tutorial-4-bars", "tutorial/4-bars.lua", "The tutorial's copper bars"),
        lua("tutorial-5-polygon", "tutorial/5-polygon.lua", "The tutorial's blitter polygon"),
        m68000("tutorial-7-beam", "tutorial/7-beam.s", "The tutorial's 68000 program"),
    ];

    /// In any letter case.
    pub fn named(name: &str) -> Option<&'static Template> {
        Template::ALL.iter().find(|template| template.name.eq_ignore_ascii_case(name))
    }

    /// Each file of a project called `name`: its path in the project's folder, and its content.
    /// The scene file is the first, and the source to change is the second.
    pub fn files(&self, name: &str, library: &Library) -> Vec<(PathBuf, Vec<u8>)> {
        let rom =
            |path: &str| library.file(&format!("roms/{path}")).expect("it is built in").to_vec();
        let (stem, ending) = self.source.rsplit_once('.').expect("sources have an extension");
        let (folder, _) = self.source.rsplit_once('/').expect("and lie in a folder");
        let copy = |ending: &str| (format!("{name}.{ending}"), rom(&format!("{stem}.{ending}")));

        let mut files = vec![(format!("{name}.toml"), self.scene_file(name).into()), copy(ending)];
        for &include in self.includes {
            files.push((include.into(), rom(&format!("{folder}/{include}"))));
        }
        if self.language == Language::Nasm {
            files.extend(["com", "lst"].map(copy));
        }
        let mut files: Vec<_> =
            files.into_iter().map(|(path, bytes)| (path.into(), bytes)).collect();

        let editor = Path::new(EDITOR_FOLDER);
        files.push((editor.join(SCHEMA_FILE), crate::schema().into()));
        if self.language == Language::Lua {
            files.push((".luarc.json".into(), rom("editor/luarc.json")));
            for name in ["rasterbox.lua", "registers.lua"] {
                files.push((editor.join(name), rom(&format!("editor/{name}"))));
            }
        }
        files
    }

    /// Whether NASM must turn the source into the program. Other sources run as they are saved.
    pub fn needs_nasm(&self) -> bool {
        self.language == Language::Nasm
    }

    fn scene_file(&self, name: &str) -> String {
        let (key, ending) = match self.language {
            Language::Lua => ("script", "lua"),
            Language::Copper => ("copper", "s"),
            Language::M68000 => ("executable", "s"),
            Language::Nasm => ("executable", "com"),
        };
        let [title, program] = [name, &format!("{name}.{ending}")].map(toml::Value::from);
        let keys = self.scene_keys;
        format!(
            "#:schema ./{EDITOR_FOLDER}/{SCHEMA_FILE}\n\
             title = {title}\n\
             {keys}\n\
             [program]\n\
             {key} = {program}\n\
             # Values for its settings go here. `rasterbox list` on this file names them.\n"
        )
    }

    const fn including(self, includes: &'static [&'static str]) -> Self {
        Template { includes, ..self }
    }

    const fn with_keys(self, scene_keys: &'static str) -> Self {
        Template { scene_keys, ..self }
    }
}

const fn lua(name: &'static str, source: &'static str, about: &'static str) -> Template {
    Template { name, about, language: Language::Lua, source, includes: &[], scene_keys: "" }
}

const fn copper(name: &'static str, source: &'static str, about: &'static str) -> Template {
    Template { language: Language::Copper, ..lua(name, source, about) }
}

const fn m68000(name: &'static str, source: &'static str, about: &'static str) -> Template {
    Template { language: Language::M68000, ..lua(name, source, about) }
}

const fn nasm(name: &'static str, source: &'static str, about: &'static str) -> Template {
    Template { language: Language::Nasm, ..lua(name, source, about) }
}
