//! `rasterbox new`: a folder with a small working program, set up for editors.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::output::Stage;
use crate::{library, terminal};

const SCHEMA_FILE: &str = "scene.schema.json";
const EDITOR_FOLDER: &str = ".editor";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; its files take its name
    name: PathBuf,
    /// The program to start from
    #[arg(long, value_enum, ignore_case = true, default_value = "vga")]
    template: Template,
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    /// Lua: a pattern in 256 colours
    Vga,
    /// Lua: a copper sky behind a blitter polygon
    Amiga,
    /// A copper list in assembler
    Copper,
}

pub fn run(args: &Args) -> Outcome {
    let folder = &args.name;
    let Some(name) = folder.file_name().and_then(|name| name.to_str()) else {
        return Err(Failure::wrong_call("NAME must end in a name, as in `rasterbox new waves`"));
    };
    let files = files(name, args.template);
    let files: Vec<_> = files.into_iter().map(|(path, text)| (folder.join(path), text)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::new(format!(
            "{} is already there: nothing was written",
            path.display()
        )));
    }

    let editor = folder.join(EDITOR_FOLDER);
    fs::create_dir_all(&editor).map_err(|cause| Failure::unwritable(folder.display(), &cause))?;
    let mut stages = Vec::new();
    for (path, bytes) in &files {
        let stage = Stage::beside(path)?;
        stage.create(path)?.finish_with(bytes)?;
        stages.push(stage);
    }
    stages.into_iter().try_for_each(Stage::commit)?;

    let (scene, program) = (files[0].0.display(), files[1].0.display());
    let quote = if scene.to_string().contains(' ') { "\"" } else { "" };
    terminal::print(format!("Made {scene} and {program}. Watch it with"))?;
    terminal::print(format!("\n    rasterbox run {quote}{scene}{quote}\n"))?;
    terminal::print(format!("and change {program}: the window follows each save."))
}

/// Each file's path in the new folder, and its content. The scene and its program come first.
fn files(name: &str, template: Template) -> Vec<(PathBuf, Vec<u8>)> {
    let rom =
        |path: &str| library().file(&format!("roms/{path}")).expect("it is built in").to_vec();
    let (key, source, extension) = match template {
        Template::Vga => ("script", "templates/vga.lua", "lua"),
        Template::Amiga => ("script", "templates/amiga.lua", "lua"),
        Template::Copper => ("copper", "templates/copper.s", "s"),
    };
    let program = format!("{name}.{extension}");
    // A JSON string is a TOML string too.
    let (title, quoted_program) = (json!(name), json!(program));
    let scene = format!(
        "#:schema ./{EDITOR_FOLDER}/{SCHEMA_FILE}\n\
         title = {title}\n\n\
         [program]\n\
         {key} = {quoted_program}\n\
         # Values for its settings go here. `rasterbox list` on this file names them.\n"
    );
    let editor = Path::new(EDITOR_FOLDER);
    let mut files = vec![
        (format!("{name}.toml").into(), scene.into()),
        (program.into(), rom(source)),
        (editor.join(SCHEMA_FILE), scene::schema().into()),
    ];
    if key == "script" {
        files.push((".luarc.json".into(), rom("editor/luarc.json")));
        for name in ["rasterbox.lua", "registers.lua"] {
            files.push((editor.join(name), rom(&format!("editor/{name}"))));
        }
    }
    files
}
