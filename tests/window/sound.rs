//! Sound from the window, into a PulseAudio server of the test's own.

use std::fs;
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Process, wait_for};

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

#[test]
#[ignore = "needs Xvfb, a Vulkan driver, pulseaudio and parec"]
fn a_tone_reaches_the_server_until_it_is_muted() {
    let desktop = Desktop::new();
    let folder = &desktop.folder;
    folder.write("tone.trace", TONE);
    let socket = folder.path("pulse.socket");
    let private = |program: &str| {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        command
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command.stderr(Stdio::null());
        command
    };
    let protocol =
        format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
    let sink = "module-null-sink rate=48000 norewinds=1";
    let server = Process::start(private("pulseaudio").args([
        "-n",
        "--exit-idle-time=-1",
        "-L",
        sink,
        "-L",
        &protocol,
    ]));
    wait_for(|| socket.exists().then_some(()).ok_or("the server has no socket".into()));
    let _recorder = Process::start(
        private("parec")
            .arg(format!("--server=unix:{}", socket.display()))
            .args(["--device=null.monitor", "--format=s16le", "--rate=48000", "--latency-msec=20"])
            .stdout(fs::File::create(folder.path("heard.raw")).unwrap()),
    );
    // The last 40 ms: how often the left side rose through zero, and whether the right is silent.
    let listen = || {
        let bytes = folder.read("heard.raw");
        let samples = bytes.as_chunks::<4>().0;
        let samples = &samples[samples.len().saturating_sub(1920)..];
        let left = |&[low, high, ..]: &[u8; 4]| i16::from_le_bytes([low, high]);
        let rises = samples.windows(2).filter(|pair| left(&pair[0]) < 0 && left(&pair[1]) >= 0);
        (rises.count(), samples.iter().all(|sample| sample[2..] == [0, 0]))
    };
    let hear = |expected| {
        wait_for(|| {
            Some(listen()).filter(|&heard| heard == expected).ok_or(format!("{:?}", listen()))
        })
    };

    let mut window = desktop.open(&["run", "tone.trace"]);
    window.resize(320, 240);
    hear((20, true));
    window.press(&["m"]);
    hear((0, true));
    window.press(&["m"]);
    hear((20, true));

    drop(server);
    window.wait_for_stderr("warning: no sound");
    window.press(&["q"]);
    assert_eq!(window.wait_for_exit().code(), Some(0));
}
