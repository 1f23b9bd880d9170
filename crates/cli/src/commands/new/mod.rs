//! `rasterbox new`: a folder with a small working program, set up for editors.

mod templates;

use std::fs;
use std::path::{Path, PathBuf};

use os_display::Quotable;

use crate::failure::{Failure, Outcome};
use crate::output::Stage;
use crate::{library, terminal};
use templates::{NAME, Template};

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

pub fn run(args: &Args) -> Outcome {
    let (folder, template) = (&args.name, &args.template);
    let Some(name) = folder.file_name().and_then(|name| name.to_str()) else {
        return Err(Failure::wrong_call("NAME must end in a name, as in `rasterbox new waves`"));
    };
    let files = files(name, template);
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

    let (scene, source) = (shell_word(&files[0].0), shell_word(&files[1].0));
    terminal::print(format!("Made {scene} and {source}. Watch it with"))?;
    terminal::print(format!("\n    rasterbox run {scene}\n"))?;
    if template.build.is_empty() {
        return terminal::print(format!("and change {source}: the window follows each save."));
    }
    let spell = |word: &&str| match word.strip_prefix(NAME) {
        Some(ending) => shell_word(&folder.join(format!("{name}{ending}"))),
        None => word.to_string(),
    };
    let build: Vec<String> = template.build.iter().map(spell).collect();
    terminal::print(format!("and change {source}: the window follows each"))?;
    terminal::print(format!("\n    {}", build.join(" ")))
}

/// A path as one word of a command, which the shell leaves alone and no program takes for an option.
fn shell_word(path: &Path) -> String {
    let start = if path.to_string_lossy().starts_with('-') { "." } else { "" };
    Path::new(start).join(path).maybe_quote().to_string()
}

/// Each file's path in the new folder, and its content. The scene and its source come first.
fn files(name: &str, template: &Template) -> Vec<(PathBuf, Vec<u8>)> {
    let rom =
        |path: &str| library().file(&format!("roms/{path}")).expect("it is built in").to_vec();
    let (key, program) = template.program;
    let [title, program] = [NAME, program].map(|text| toml::Value::from(text.replace(NAME, name)));
    let rest = template.rest_of_scene;
    let scene = format!(
        "#:schema ./{EDITOR_FOLDER}/{SCHEMA_FILE}\n\
         title = {title}\n\n\
         [program]\n\
         {key} = {program}\n\
         {rest}"
    );
    let mut files = vec![(format!("{name}.toml").into(), scene.into())];
    for (source, copy) in template.files {
        files.push((copy.replace(NAME, name).into(), rom(source)));
    }

    let editor = Path::new(EDITOR_FOLDER);
    files.push((editor.join(SCHEMA_FILE), scene::schema().into()));
    if key == "script" {
        files.push((".luarc.json".into(), rom("editor/luarc.json")));
        for name in ["rasterbox.lua", "registers.lua"] {
            files.push((editor.join(name), rom(&format!("editor/{name}"))));
        }
    }
    files
}
