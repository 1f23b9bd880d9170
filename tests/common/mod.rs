//! What the end-to-end tests share: a folder to work in, the real program, and picture checks.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bus::Frame;
use scene::{Request, Scene};
use tempfile::TempDir;

/// A path in the source tree.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder in which the program runs.
pub struct Sandbox(TempDir);

/// What a run of the program left.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Frame {
        read_picture(&self.path(name))
    }

    /// The names in the folder, sorted, hidden ones too.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        // A build for another CPU starts through an emulator, which `.ci/ports` names.
        let runner = std::env::var("RASTERBOX_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().chain([env!("CARGO_BIN_EXE_rasterbox")]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words).args(arguments).current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        Ran {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn succeed(&self, arguments: &[&str]) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments:?}: {}", ran.stderr);
        ran
    }

    /// Runs a command that must end with `status` and say each of `phrases`.
    #[track_caller]
    pub fn refuse(&self, arguments: &[&str], status: i32, phrases: &[&str]) {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(status), "{arguments:?}: {}", ran.stderr);
        for phrase in phrases {
            assert!(ran.stderr.contains(phrase), "no `{phrase}` in: {}", ran.stderr);
        }
    }

    /// Runs `tools/amiga-reference`. It drives FS-UAE by keystrokes, which now and then get lost,
    /// so a run that gives no picture at all is tried once more.
    #[track_caller]
    pub fn fs_uae(&self, arguments: &str) {
        let mut tool = Command::new("timeout");
        tool.args(["--signal=INT", "150"]).arg(project("tests/tools/amiga-reference"));
        tool.args(arguments.split(' ')).current_dir(&self.0);
        if !tool.output().unwrap().status.success() {
            let output = tool.output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }

    /// The raw picture of a frame, through `rasterbox render`.
    #[track_caller]
    pub fn render_raw(&self, scene: &str, frame: u32) -> Frame {
        self.succeed(&["render", scene, "--raw", "--frame", &frame.to_string(), "-o", "raw.png"]);
        self.picture("raw.png")
    }
}

/// Loads a scene in this process.
#[track_caller]
pub fn load(request: &Request) -> Scene {
    Scene::load(request, &rasterbox_built_in::library()).unwrap_or_else(|error| panic!("{error}"))
}

/// The raw picture of a frame, made in this process.
pub fn frame_of(scene: &Scene, frame: u32) -> Frame {
    let mut session = scene.start().unwrap();
    for _ in 0..=frame {
        session.run_frame().unwrap();
    }
    session.frame().clone()
}

pub fn read_picture(path: &Path) -> Frame {
    let image = image::open(path).unwrap_or_else(|error| panic!("{path:?}: {error}")).into_rgb8();
    let mut frame = Frame::new(image.width() as usize, image.height() as usize);
    for (pixel, image::Rgb([red, green, blue])) in frame.pixels_mut().iter_mut().zip(image.pixels())
    {
        *pixel = u32::from_be_bytes([0, *red, *green, *blue]);
    }
    frame
}

pub fn write_picture(path: &Path, frame: &Frame) {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let (width, height) = (frame.width() as u32, frame.height() as u32);
    let file = fs::File::create(path).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive);
    let image = image::RgbImage::from_raw(width, height, frame.to_rgb()).unwrap();
    image.write_with_encoder(encoder).unwrap();
}

/// Says how many pixels differ, and which is the first.
#[track_caller]
pub fn assert_same_picture(actual: &Frame, expected: &Frame, what: &str) {
    let size = |frame: &Frame| (frame.width(), frame.height());
    assert_eq!(size(actual), size(expected), "{what}: the size differs");
    if actual == expected {
        return;
    }
    let pairs = actual.pixels().iter().zip(expected.pixels());
    let mut wrong = pairs.enumerate().filter(|(_, (ours, theirs))| ours != theirs);
    let (index, (ours, theirs)) = wrong.next().unwrap();
    panic!(
        "{what}: {} pixels differ; column {}, row {} is {ours:06x} and should be {theirs:06x}",
        wrong.count() + 1,
        index % actual.width(),
        index / actual.width(),
    );
}
