//! A scene that has been read and checked.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use bus::{Frame, Model, Program, ProgramError};
use copper::Assembly;
use drivers::Context;
use drivers::settings::{SettingError, Settings};
use machine::{InputLog, Machine, Socket};
use music::Module;

use crate::document::Document;
use crate::files::Files;
use crate::programs::{Refusal, Source};
use crate::{Error, Library, Location, Request, Template, View};

/// A program, a machine and a value for each setting. It can be started any number of times.
#[derive(Clone)]
pub struct Scene {
    pub(crate) request: Request,
    pub(crate) machines: Vec<Model>,
    pub(crate) settings: Settings,
    /// The key that says what kind of program it is: `effect`, `trace` and so on.
    pub(crate) program_key: &'static str,
    pub(crate) source: Rc<dyn Source>,
    pub(crate) music: Option<Rc<Module>>,
    pub(crate) document: Rc<Document>,
    pub(crate) files: Files,
    pub(crate) inputs: InputLog,
}

impl Scene {
    /// A machine with the program about to run in frame 0.
    pub fn power_on(&self) -> Result<Machine, Error> {
        // Beside a tune, a real program runs on the stage, as it does in a playlist.
        let alone = self.music.is_none().then(|| self.source.computer(&self.settings)).flatten();
        let mut machine = match alone {
            Some(computer) => Machine::real(computer?),
            None => {
                let mut socket = Socket::new(self.model());
                socket.stage = self.files.stage.clone();
                let Socket { cpu, controls, music, .. } = &socket;
                let program =
                    self.program(Context::new(cpu.clone(), controls.clone(), music.clone()))?;
                Machine::ideal(socket, program)
            }
        };
        machine.inputs.clone_from(&self.inputs);
        Ok(machine)
    }

    /// The same scene, whose machines get these inputs: those of another's, to do as it did.
    pub fn with_inputs(&self, inputs: &InputLog) -> Scene {
        Scene { inputs: inputs.clone(), ..self.clone() }
    }

    /// The failure of one of its machines, with the line at fault.
    pub fn explain(&self, error: &ProgramError) -> Error {
        let Some(origin) = &error.origin else {
            return Error::new(format!("{}: {error}", self.location()));
        };
        let text = self.source_text(origin.file()).unwrap_or_default();
        Error::at_line(origin.file(), &text, origin.line(), &error.message)
    }

    pub(crate) fn program(&self, context: Context) -> Result<Program, Error> {
        match self.source.start(context.clone(), &self.settings) {
            Ok(program) => self.with_music(context, program),
            Err(Refusal::Setting(error)) => Err(self.place(&error)),
            Err(Refusal::Other(error)) => Err(error),
        }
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

    pub fn is_built_in(&self) -> bool {
        matches!(self.location(), Location::BuiltIn(_))
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.location().path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn title(&self) -> String {
        let title = self.document.keys.title.clone();
        title.or_else(|| self.source.title()).unwrap_or_else(|| self.name())
    }

    /// Its credit and method: a line for each paragraph, with an empty one between them.
    pub fn about(&self) -> Option<String> {
        let text = host::printable(self.document.keys.about.as_ref()?);
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        Some(paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n\n"))
    }

    /// The version of it that is made to be copied and changed.
    pub fn template(&self) -> Option<&'static Template> {
        Template::named(self.document.keys.template.as_ref()?.get_ref())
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

    /// The Amiga executable, if the program is one or was assembled into one.
    pub fn executable(&self) -> Option<&[u8]> {
        self.source.executable()
    }

    /// Whether the program is machine code, or a playlist with some.
    pub fn has_real_cpu(&self) -> bool {
        self.source.has_real_cpu()
    }

    /// Whether the program can read the keyboard, the mouse or the joystick.
    pub fn takes_input(&self) -> bool {
        self.has_real_cpu() || self.program_key == "script"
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
        [self.files.touched(), self.source.files_read()].concat()
    }

    /// The text of one of the scene's files, by the name that an error or a step's origin gives.
    pub fn source_text(&self, name: &str) -> Option<String> {
        let is_on_disk = self.files().iter().any(|path| path.to_string_lossy() == name);
        let location =
            if is_on_disk { Location::new(name) } else { Location::BuiltIn(name.into()) };
        let is_source = !location.has_extension("gz") && !location.has_extension("trace");
        let own = is_source.then(|| self.files.text(&location).ok()).flatten();
        own.or_else(|| self.source.source_text(name))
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
