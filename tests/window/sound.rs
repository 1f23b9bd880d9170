//! Sound from the window, into a PulseAudio server of the test's own.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::window::desktop::{Desktop, Process, Window, wait_for};

/// Channel 0, the left, loops 16 samples of a square wave at 3546895 / 443 / 16 = 500.4 Hz.
const TONE: &str = "rasterbox-trace 1
machine ocs
mem 1000 4040404040404040c0c0c0c0c0c0c0c0
reg 0a2 1000
reg 0a4 0008
reg 0a6 01bb
reg 0a8 0040
reg 096 8201
";

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn no_sound_device_is_one_warning() {
    let desktop = Desktop::new();
    desktop.folder.write("tone.trace", TONE);
    let mut window = desktop.open(&["run", "tone.trace"]);
    window.wait_for_stderr("warning: no sound");
    window.press(&["r", "period", "period", "q"]);
    assert_eq!(window.wait_for_exit().code(), Some(0));
    assert_eq!(window.stderr().matches("no sound").count(), 1);
}

const SINK: [&str; 3] = ["module-null-sink", "rate=48000", "norewinds=1"];

/// A server with one sink, and a recording of that.
struct Server<'a> {
    desktop: &'a Desktop,
    recorder: Option<Process>,
    _server: Process,
}

impl<'a> Server<'a> {
    fn start(desktop: &'a Desktop) -> Self {
        let socket = desktop.folder.path("pulse.socket");
        let protocol =
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let arguments = ["-n", "--exit-idle-time=-1", "-L", &SINK.join(" "), "-L", &protocol];
        let _server = Process::start(private(desktop, "pulseaudio").args(arguments));
        wait_for(|| socket.exists().then_some(()).ok_or("the server has no socket".into()));
        let mut server = Server { desktop, recorder: None, _server };
        server.record();
        server
    }

    fn record(&mut self) {
        self.recorder = None;
        let format =
            ["--device=null.monitor", "--format=s16le", "--rate=48000", "--latency-msec=20"];
        let file = fs::File::create(self.desktop.folder.path("heard.raw")).unwrap();
        self.recorder =
            Some(Process::start(private(self.desktop, "parec").args(format).stdout(file)));
    }

    fn control(&self, command: &str, arguments: &[&str]) {
        assert!(
            private(self.desktop, "pactl").arg(command).args(arguments).status().unwrap().success()
        );
    }

    /// Waits until the left side rises through zero this often in 40 ms, with the right silent.
    #[track_caller]
    fn hear(&self, expected: usize) {
        let before = self.desktop.folder.read("heard.raw").len() / 4;
        let is_it = |samples: &[[u8; 4]]| {
            let left = |&[low, high, ..]: &[u8; 4]| i16::from_le_bytes([low, high]);
            let is_rise = |pair: &&[[u8; 4]]| left(&pair[0]) < 0 && left(&pair[1]) >= 0;
            samples.windows(2).filter(is_rise).count() == expected
                && samples.iter().all(|sample| sample[2..] == [0, 0])
        };
        // A busy host leaves gaps, so one whole stretch will do.
        wait_for(|| {
            let bytes = self.desktop.folder.read("heard.raw");
            let samples = &bytes.as_chunks::<4>().0[before..];
            let is_heard = samples.windows(1920).step_by(240).any(is_it);
            is_heard.then_some(()).ok_or(format!("it is not in {} samples", samples.len()))
        });
    }
}

/// A program that knows only this test's server.
fn private(desktop: &Desktop, program: &str) -> Command {
    let (mut command, folder) = (Command::new(program), &desktop.folder);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    command.env("HOME", folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
    command.env("PULSE_SERVER", format!("unix:{}", folder.path("pulse.socket").display()));
    command
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn play_tone(desktop: &Desktop) -> Window<'_> {
    // The scene's folder is watched, so the recording must not be in it.
    fs::create_dir(desktop.folder.path("scene")).unwrap();
    desktop.folder.write("scene/tone.trace", TONE);
    let window = desktop.open(&["run", "scene/tone.trace"]);
    window.resize(320, 240);
    window
}

/// How often the program's threads have gone to sleep.
fn sleeps(window: &Window) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", window.program.0.id())).unwrap().flatten();
    let of_thread = |status: String| {
        let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse::<u64>().unwrap()
    };
    threads.filter_map(|it| fs::read_to_string(it.path().join("status")).ok()).map(of_thread).sum()
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver, pulseaudio and parec"]
fn a_tone_reaches_the_server_unless_muted_and_a_pause_wakes_no_thread() {
    let desktop = Desktop::new();
    let server = Server::start(&desktop);
    let window = play_tone(&desktop);
    server.hear(20);
    window.press(&["m"]);
    server.hear(0);
    window.press(&["m"]);
    server.hear(20);

    window.press(&["space"]);
    wait_for(|| {
        let before = sleeps(&window);
        sleep(Duration::from_millis(1500));
        (sleeps(&window) == before).then_some(()).ok_or("a thread still wakes".into())
    });
    server.hear(0);
    window.press(&["space"]);
    server.hear(20);
}

#[test]
#[ignore = "needs Xvfb, a Vulkan driver, pulseaudio, pactl and parec"]
fn sound_returns_after_the_server_restarts_and_after_its_device_is_replaced() {
    let desktop = Desktop::new();
    let server = Server::start(&desktop);
    let mut window = play_tone(&desktop);
    server.hear(20);

    drop(server);
    window.wait_for_stderr("warning: no sound");
    let mut server = Server::start(&desktop);
    server.hear(20);

    server.control("unload-module", &SINK[..1]);
    server.control("load-module", &SINK);
    server.record();
    server.hear(20);
    window.press(&["q"]);
    assert_eq!(window.wait_for_exit().code(), Some(0));
}
