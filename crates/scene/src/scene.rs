//! A scene that has been read and checked.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use bus::{AnyCpu, Frame, Model, Program};
use copper::Assembly;
use effects::settings::{SettingError, Settings};

use crate::document::Document;
use crate::files::Files;
use crate::programs::{Refusal, Source};
use crate::{Error, Library, Location, Machine, Request, Session, View};

/// A program, a machine and a value for each setting. It can be started any number of times.
#[derive(Clone)]
pub struct Scene {
    pub(crate) request: Request,
    pub(crate) machines: Vec<Model>,
    pub(crate) settings: Settings,
    /// The key that says what kind of program it is: `effect`, `trace` and so on.
    pub(crate) program_key: &'static str,
    pub(crate) source: Rc<dyn Source>,
    pub(crate) document: Rc<Document>,
    pub(crate) files: Files,
}

impl Scene {
    /// Powers a machine on, with the program about to run in frame 0.
    pub fn start(&self) -> Result<Session, Error> {
        let machine = Machine::new(self.model());
        let cpu = machine.cpu();
        let program = self.program(cpu.clone())?;
        Ok(Session::new(self.clone(), machine, &cpu, program))
    }

    pub(crate) fn program(&self, cpu: AnyCpu) -> Result<Program, Error> {
        self.source.start(cpu, &self.settings).map_err(|refusal| match refusal {
            Refusal::Setting(error) => self.place(&error),
            Refusal::Other(error) => error,
        })
    }

    /// What was asked for. Loading it again reloads the scene.
    pub fn request(&self) -> &Request {
        &self.request
    }

    pub fn library(&self) -> &Library {
        &self.files.library
    }

    /// The scene file, or the bare program file.
    pub fn location(&self) -> &Location {
        &self.document.location
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.location().path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn title(&self) -> String {
        let title = self.document.keys.title.clone();
        title.or_else(|| self.source.title()).unwrap_or_else(|| self.name())
    }

    /// The machines that it can run on, the default first.
    pub fn machines(&self) -> &[Model] {
        &self.machines
    }

    /// The machine that it is set up for.
    pub fn model(&self) -> Model {
        self.settings.model
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The name of the built-in effect, if the program is one.
    pub fn effect(&self) -> Option<&'static str> {
        self.source.effect().map(|effect| effect.name)
    }

    /// The labels and source lines, if the program is a copper source.
    pub fn assembly(&self) -> Option<Arc<Assembly>> {
        self.source.assembly()
    }

    /// Whether the program only loads chip RAM and starts the copper.
    pub fn is_image(&self) -> bool {
        matches!(self.program_key, "chip" | "copper")
    }

    /// After how many frames the pictures repeat, if the program says so.
    pub fn period(&self) -> Option<u32> {
        self.source.period(&self.settings)
    }

    /// What was doubtful but not wrong, each with its file and line.
    pub fn warnings(&self) -> Vec<String> {
        self.source.warnings()
    }

    /// The files on disk that the scene has read so far.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.touched()
    }

    /// The text of one of the scene's files, by the name that an error or a step's origin gives.
    pub fn source_text(&self, name: &str) -> Option<String> {
        let is_on_disk = self.files().iter().any(|path| path.to_string_lossy() == name);
        let location =
            if is_on_disk { Location::new(name) } else { Location::BuiltIn(name.into()) };
        let is_source = !location.has_extension("gz") && !location.has_extension("trace");
        is_source.then(|| self.files.text(&location).ok()).flatten()
    }

    /// How to show one of its raw pictures.
    pub fn view(&self, frame: &Frame) -> View {
        let overscan = self.document.keys.overscan.unwrap_or(self.source.uses_overscan());
        View::new(self.model(), frame, overscan)
    }

    /// Points a refusal at whatever set the setting.
    fn place(&self, SettingError { setting, reason }: &SettingError) -> Error {
        let is_it = |name: &str| name.eq_ignore_ascii_case(setting);
        if let Some((name, value)) = self.request.settings.iter().rfind(|(name, _)| is_it(name)) {
            return Error::wrong_call(format!("--set {name}={value}: {reason}"));
        }
        match self.document.program().find(|(key, _)| is_it(key.get_ref())) {
            Some((_, value)) => self.document.error(value.span(), reason),
            None => Error::new(format!("{}: {reason}", self.location())),
        }
    }
}
