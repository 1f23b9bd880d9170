//! Whatever ends a command, it leaves no half-written file and keeps an older one.

use std::io::Read;
use std::process::Stdio;

use crate::common::Sandbox;
use crate::{traffic_light, words};

#[test]
fn a_program_that_fails_midway_keeps_the_older_files() {
    let sandbox = Sandbox::new();
    let never_ends = "frame\nframe\nloop\nfill 0 80000 0\nblit";
    sandbox.write("x.trace", format!("rasterbox-trace 1\nmachine ocs\n{never_ends}"));
    let older = ["old-0.png", "old.gif", "old.wav", "old.y4m"];
    for name in older {
        sandbox.write(name, "precious");
        let call = format!("render x.trace --frames 0..5 -o {}", name.replace('0', "%d"));
        sandbox.refuse(&words(&call), 1, &["x.trace:7: ", "never ends"]);
        assert_eq!(sandbox.read(name), b"precious");
    }
    assert_eq!(sandbox.names(), [&older[..], &["x.trace"]].concat());
}

#[test]
fn a_missing_folder_is_named() {
    Sandbox::new().refuse(&words("render fire --frame 0 -o gone/x.png"), 1, &["gone/x.png"]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let sandbox = traffic_light();
    let mut command = sandbox.command(&words("render light.trace --frames 0..1000000 -o -"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = traffic_light();
    for name in ["full.png", "full.gif", "full.y4m", "full.wav"] {
        std::os::unix::fs::symlink("/dev/full", sandbox.path(name)).unwrap();
        let call = format!("render light.trace --frame 0 -o {name}");
        sandbox.refuse(&words(&call), 1, &[name, "No space left"]);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_removes_what_was_begun() {
    let sandbox = traffic_light();
    sandbox.write("x.gif", "precious");
    let call = words("render light.trace --frames 0..1000000 -o x.gif");
    let mut child = sandbox.command(&call).spawn().unwrap();
    while sandbox.names().len() == 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let interrupt = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.names(), ["light.trace", "x.gif"]);
    assert_eq!(sandbox.read("x.gif"), b"precious");
}
