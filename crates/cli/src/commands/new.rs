//! `rasterbox new`: a folder with a small working program, set up for editors.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use os_display::Quotable;
use scene::Template;

use crate::failure::{Failure, Outcome};
use crate::output::Stage;
use crate::{library, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; its files take its name
    name: PathBuf,
    /// The program to start from
    #[arg(long, value_parser = templates(), ignore_case = true, default_value = "vga")]
    template: &'static Template,
}

fn templates() -> impl TypedValueParser<Value = &'static Template> {
    let names = Template::ALL.iter().map(|each| PossibleValue::new(each.name).help(each.about));
    PossibleValuesParser::new(names).map(|name| Template::named(&name).expect("it is one of them"))
}

pub fn run(args: &Args) -> Outcome {
    let (folder, template) = (&args.name, args.template);
    let Some(name) = folder.file_name().and_then(|name| name.to_str()) else {
        return Err(Failure::wrong_call("NAME must end in a name, as in `rasterbox new waves`"));
    };
    let files = template.files(name, &library());
    let files: Vec<_> = files.into_iter().map(|(path, text)| (folder.join(path), text)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::new(format!(
            "{} is already there: nothing was written",
            path.display()
        )));
    }

    let mut stages = Vec::new();
    for (path, bytes) in &files {
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent)
            .map_err(|cause| Failure::unwritable(folder.display(), &cause))?;
        let stage = Stage::beside(path)?;
        stage.create(path)?.finish_with(bytes)?;
        stages.push(stage);
    }
    stages.into_iter().try_for_each(Stage::commit)?;

    let (scene, source) = (shell_word(&files[0].0), shell_word(&files[1].0));
    terminal::print(format!("Made {scene} and {source}. Watch it with"))?;
    terminal::print(format!("\n    rasterbox run {scene}\n"))?;
    if !template.needs_nasm() {
        return terminal::print(format!("and change {source}: the window follows each save."));
    }
    let [includes, program, listing] = ["".into(), format!("{name}.com"), format!("{name}.lst")]
        .map(|file| shell_word(&folder.join(file)));
    terminal::print(format!("and change {source}: the window follows each"))?;
    terminal::print(format!("\n    nasm -I {includes} {source} -o {program} -l {listing}"))
}

/// A path as one word of a command, which the shell leaves alone and no program takes for an option.
fn shell_word(path: &Path) -> String {
    let start = if path.to_string_lossy().starts_with('-') { "." } else { "" };
    Path::new(start).join(path).maybe_quote().to_string()
}
