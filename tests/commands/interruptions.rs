//! Whatever ends a command, it leaves no half-written file and keeps an older one.

use std::io::Read;
use std::process::Stdio;

use crate::commands::{traffic_light, words};
use crate::common::Sandbox;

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
fn no_command_writes_over_its_input() {
    let sandbox = traffic_light();
    sandbox.succeed(&words("render light.trace --frame 0 -o art1.png"));
    sandbox.write("late.lua", "wait.frame() assets.picture('art1.png')");
    let contents = || ["art1.png", "late.lua", "light.trace"].map(|name| sandbox.read(name));
    let before = contents();
    for call in [
        "trace light.trace --frames 1 -o ./light.trace",
        "trace late.lua --frames 1 -o late.lua",
        "render art1.png --frame 0 -o art1.png",
        "render late.lua --frame 2 -o art1.png",
        "render paper-fold --set picture=art1.png --frames 0..3 -o art%d.png",
        "profile rotozoom --set texture=art1.png --cache -o art1.png",
    ] {
        sandbox.refuse(&words(call), 2, &["is also an input"]);
    }
    let session = std::fs::File::open(sandbox.write("session", "shot art1.png\n")).unwrap();
    let console = sandbox.command(&words("debug art1.png --console")).stdin(session).output();
    assert_eq!(console.unwrap().status.code(), Some(1));
    assert!(contents() == before);
    assert_eq!(sandbox.names(), ["art1.png", "late.lua", "light.trace", "session"]);
}

#[test]
fn a_folder_in_the_way_of_one_numbered_picture_keeps_all_the_older_ones() {
    for blocked in 0..3 {
        let sandbox = traffic_light();
        let older = [1, 2].map(|step| format!("{}.png", (blocked + step) % 3));
        older.iter().for_each(|name| _ = sandbox.write(name, "precious"));
        sandbox.write(&format!("{blocked}.png/x"), "");
        sandbox.refuse(&words("render light.trace --frames 0..3 -o %d.png"), 1, &["directory"]);
        assert!(older.iter().all(|name| sandbox.read(name) == b"precious"));
    }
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
