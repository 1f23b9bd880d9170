//! Writes a scene, with the changes that were asked for, as a new scene file.

use std::path::{self, Path, PathBuf};

use drivers::settings::Value;
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::{Location, Scene};

/// A scene file, whose seed may be too large for a [`Table`].
#[derive(Deserialize, Serialize)]
struct SceneFile {
    seed: Option<u64>,
    #[serde(flatten)]
    rest: Table,
}

impl Scene {
    /// The folder that the paths in [`to_toml`](Self::to_toml) start from: the scene's own, or
    /// the current one for a built-in scene.
    pub fn folder(&self) -> PathBuf {
        match self.location() {
            Location::Disk(path) => path.with_file_name("."),
            Location::BuiltIn(_) => PathBuf::from("."),
        }
    }

    /// A scene file that gives this scene when it lies in [`folder`](Self::folder).
    pub fn to_toml(&self) -> String {
        let SceneFile { rest: mut file, .. } =
            toml::from_str(&self.document.text).expect("it was read before");
        let mut machines = self.machines.clone();
        machines.sort_by_key(|&model| model != self.model());
        let machines: Vec<&str> = machines.iter().map(|model| model.name()).collect();
        file.insert("title".into(), self.title().into());
        file.insert("machines".into(), machines.into());
        let mut program: Table = self
            .document
            .program()
            .map(|(k, v)| (k.get_ref().clone(), v.get_ref().clone()))
            .collect();
        if self.document.text.is_empty() {
            program.insert(self.program_key.into(), self.own_name().into());
        }
        for (setting, value) in &self.settings.values {
            let is_it = |name: &str| name.eq_ignore_ascii_case(&setting.name);
            if self.request.settings.iter().any(|(name, _)| is_it(name)) {
                program.retain(|key, _| !is_it(key));
                program.insert(setting.name.clone(), self.requested(value));
            }
        }
        if !program.is_empty() {
            file.insert("program".into(), program.into());
        }
        self.save_assembler_options(&mut file);
        let saved = SceneFile { seed: Some(self.settings.seed), rest: file };
        toml::to_string(&saved).expect("it holds only TOML values")
    }

    fn save_assembler_options(&self, file: &mut Table) {
        let assembler::Options { include_folders, defines } = &self.request.assembler;
        if !include_folders.is_empty() {
            let own = self.document.keys.include.iter().flat_map(|it| it.get_ref()).cloned();
            let asked = include_folders.iter().map(|folder| self.path_from_folder(folder));
            file.insert("include".into(), asked.chain(own).collect::<Vec<_>>().into());
        }
        for (name, value) in defines {
            let table = file.entry("define").or_insert(Table::new().into()).as_table_mut();
            table.expect("it was read before").insert(name.clone(), value.as_str().into());
        }
    }

    /// A request's paths start from the current folder, not from the scene's.
    fn path_from_folder(&self, path: &Path) -> String {
        let whole = path::absolute(path).unwrap_or_else(|_| path.into());
        let folder = path::absolute(self.folder()).unwrap_or_else(|_| self.folder());
        whole.strip_prefix(folder).unwrap_or(&whole).to_string_lossy().into()
    }

    /// How a scene file beside it names this bare program file.
    fn own_name(&self) -> String {
        match self.location() {
            Location::Disk(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            Location::BuiltIn(_) => self.request.scene.to_string_lossy().into(),
        }
    }

    fn requested(&self, value: &Value) -> toml::Value {
        match value {
            Value::Switch(on) => (*on).into(),
            Value::Integer(integer) => (*integer).into(),
            Value::Number(number) => (*number).into(),
            Value::Picture { name, .. } if self.files().contains(&name.into()) => {
                self.path_from_folder(name.as_ref()).into()
            }
            _ => value.to_string().into(),
        }
    }
}
