//! A private X server with the real program on it, driven by `xdotool`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use bus::Frame;

use crate::common::Sandbox;

const PATIENCE: Duration = Duration::from_secs(60);
pub const SCREEN_SIZE: (usize, usize) = (1366, 768);

/// A software GPU takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A process that ends with the test, even a failed one.
pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let child = command.spawn();
        Process(child.unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program())))
    }

    pub fn signal(&self, name: &str) {
        _ = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status();
    }
}

impl Drop for Process {
    /// Asks first, so that a server removes its socket.
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
            _ = self.0.wait();
        }
    }
}

/// Polls until `check` gives a value.
#[track_caller]
pub fn wait_for<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match check() {
            Ok(value) => return value,
            Err(state) => assert!(Instant::now() < deadline, "gave up waiting: {state}"),
        }
        sleep(Duration::from_millis(50));
    }
}

pub struct Desktop {
    display: String,
    /// Where the program runs.
    pub folder: Sandbox,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        Desktop::with_screen(SCREEN_SIZE)
    }

    pub fn with_screen((width, height): (usize, usize)) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{width}x{height}x24");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen]);
        let mut server = Process::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        let folder = Sandbox::new();
        // The hint for help would cover a corner of the picture.
        fs::create_dir(folder.path("rasterbox")).unwrap();
        folder.write("rasterbox/window.json", r#"{"has_seen_help": true}"#);
        Desktop { display, folder, _server: server, _turn: turn }
    }

    /// The program, kept away from the real desktop and its sound server.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.folder.command(arguments);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command.env("PULSE_SERVER", format!("unix:{}", self.folder.path("pulse.socket").display()));
        command.env("XDG_RUNTIME_DIR", self.folder.path("")).env_remove("PULSE_RUNTIME_PATH");
        command.env("HOME", self.folder.path("")).env_remove("PULSE_COOKIE");
        command.env("WINIT_X11_SCALE_FACTOR", "1").env("XDG_CONFIG_HOME", self.folder.path(""));
        command
    }

    /// Starts the program, and waits until its window has the keyboard.
    pub fn open(&self, arguments: &[&str]) -> Window<'_> {
        let log = File::create(self.folder.path("stderr.log")).unwrap();
        let printed = File::create(self.folder.path("stdout.log")).unwrap();
        let program = Process::start(self.command(arguments).stdout(printed).stderr(log));
        let mut window = Window { desktop: self, program, id: String::new() };
        window.id = wait_for(|| {
            assert!(
                window.program.0.try_wait().unwrap().is_none(),
                "it ended: {}",
                window.stderr()
            );
            self.tool("xdotool", &["search", "--onlyvisible", "--name", "Rasterbox$"])
        });
        window.act("windowfocus", &["--sync"]);
        self.xdotool(&["mousemove", "9999", "9999"]);
        window
    }

    /// Without a window manager there is no full screen and no minimising.
    pub fn start_window_manager(&self) -> Process {
        let mut openbox = Command::new("openbox");
        openbox.arg("--sm-disable");
        openbox.env("DISPLAY", &self.display).env("HOME", self.folder.path(""));
        let manager = Process::start(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_for(|| self.tool("xdotool", &["get_num_desktops"]));
        manager
    }

    /// Another program holds `text` on the clipboard, for as long as the result is kept.
    pub fn copy(&self, text: &str) -> Process {
        let mut xclip = Command::new("xclip");
        xclip.args(["-quiet", "-selection", "clipboard"]).arg(self.folder.write("copied", text));
        let owner = Process::start(xclip.env("DISPLAY", &self.display).stderr(Stdio::null()));
        wait_for(|| self.tool("xclip", &["-out", "-selection", "clipboard"]));
        owner
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.tool("xdotool", arguments).unwrap()
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(name);
        command.args(arguments).env("DISPLAY", &self.display).current_dir(self.folder.path(""));
        let output = command.output().unwrap_or_else(|error| panic!("{name}: {error}"));
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
            false => {
                Err(format!("{name} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr)))
            }
        }
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub program: Process,
    pub id: String,
}

impl Window<'_> {
    /// Runs an `xdotool` command whose last argument is the window.
    #[track_caller]
    pub fn act(&self, command: &str, options: &[&str]) -> String {
        self.desktop.xdotool(&[&[command], options, &[&self.id]].concat())
    }

    /// Brings a minimised window back, ready for keys.
    pub fn restore(&self) {
        self.act("windowactivate", &["--sync"]);
        // Openbox can call a window active before it is on screen, and keys until then are lost.
        wait_for(|| self.desktop.tool("xdotool", &["windowfocus", "--sync", &self.id]));
        sleep(Duration::from_millis(500));
    }

    /// Presses keys in turn, by their X names: `space`, `period`, `ctrl+q`.
    pub fn press(&self, keys: &[&str]) {
        self.desktop.xdotool(&[&["key"], keys].concat());
    }

    pub fn write(&self, text: &str) {
        self.desktop.xdotool(&["type", "--", text]);
    }

    pub fn point_at(&self, x: usize, y: usize) {
        self.desktop.xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    pub fn click(&self, x: usize, y: usize) {
        self.point_at(x, y);
        self.desktop.xdotool(&["click", "1"]);
    }

    /// Waits until the program has dealt with all that it was sent, and its main thread sleeps.
    pub fn wait_until_still(&self) {
        let is_asleep = || {
            sleep(Duration::from_millis(20));
            fs::read_to_string(format!("/proc/{}/wchan", self.program.0.id()))
                .unwrap()
                .contains("poll")
        };
        wait_for(|| (0..8).all(|_| is_asleep()).then_some(()).ok_or("it is still busy".into()));
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.desktop.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
    }

    /// Waits until the title holds `phrase`, and returns it.
    #[track_caller]
    pub fn wait_for_title(&self, phrase: &str) -> String {
        wait_for(|| match self.act("getwindowname", &[]) {
            title if title.contains(phrase) => Ok(title),
            title => Err(format!("no `{phrase}` in `{title}`; {}", self.stderr())),
        })
    }

    /// What the X server shows of the window.
    pub fn screenshot(&self) -> Frame {
        let arguments = ["-silent", "-depth", "8", "-window", &self.id, "window.png"];
        wait_for(|| self.desktop.tool("import", &arguments));
        self.desktop.folder.picture("window.png")
    }

    /// Takes screenshots until `check` accepts one.
    #[track_caller]
    pub fn wait_for_picture(&self, check: impl Fn(&Frame) -> Result<(), String>) {
        wait_for(|| {
            check(&self.screenshot()).map_err(|state| format!("{state}; {}", self.stderr()))
        });
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.desktop.folder.path("stderr.log")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_stderr(&self, phrase: &str) {
        wait_for(|| match self.stderr() {
            said if said.contains(phrase) => Ok(()),
            said => Err(format!("no `{phrase}` in: {said}")),
        });
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for(|| self.program.0.try_wait().unwrap().ok_or("it is still running".into()))
    }
}
