//! A large picture is held in memory once.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use image::{ImageBuffer, Luma};

use crate::commands::words;
use crate::common::Sandbox;

/// The most memory that rendering `scene` has taken by its first frame, in MiB.
fn peak(sandbox: &Sandbox, scene: &str) -> usize {
    let call = format!("render {scene} -o -");
    let mut child = sandbox.command(&words(&call)).stdout(Stdio::piped()).spawn().unwrap();
    let mut video = child.stdout.take().unwrap();
    video.read_exact(&mut [0; 1024]).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(video);
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() / 1024
}

#[test]
fn a_4k_depth_pass_and_a_4k_picture_stay_under_64_mib() {
    let sandbox = Sandbox::new();
    let depth = ImageBuffer::<Luma<u16>, _>::from_raw(3840, 2160, vec![40_000; 3840 * 2160]);
    depth.unwrap().save(sandbox.path("depth.png")).unwrap();
    let photo = image::RgbImage::from_raw(3840, 2160, vec![99; 3840 * 2160 * 3]);
    photo.unwrap().save(sandbox.path("photo.png")).unwrap();
    for scene in ["relief --set depth=depth.png", "rotozoom --set texture=photo.png"] {
        let peak = peak(&sandbox, scene);
        assert!(peak < 64, "{scene} takes {peak} MiB");
    }
}

#[test]
fn a_slide_show_holds_one_picture_at_a_time() {
    let sandbox = Sandbox::new();
    let photo = image::RgbImage::from_raw(1920, 1080, [0, 255, 0].repeat(1920 * 1080));
    photo.unwrap().save(sandbox.path("photo.png")).unwrap();
    sandbox.write("slides.toml", "[[playlist]]\nscene = 'photo.png'\n".repeat(12));
    let peak = peak(&sandbox, "slides.toml");
    assert!(peak < 64, "it takes {peak} MiB");
    assert_eq!(sandbox.render_raw("slides.toml", 5).row(140)[352], 0x00ff00);
}

#[test]
fn a_playlist_holds_one_entry_at_a_time() {
    let sandbox = Sandbox::new();
    let photo = image::RgbImage::from_raw(1920, 1080, [0, 255, 0].repeat(1920 * 1080));
    photo.unwrap().save(sandbox.path("photo.png")).unwrap();
    let entries = |count: usize, scene: &str, set: &dyn Fn(usize) -> String| -> String {
        let entry = |n| format!("[[playlist]]\nscene = '{scene}'\nset = {{ {} }}\n", set(n));
        (0..count).map(entry).collect()
    };
    let spelt_anew = |n| format!("picture = '{}photo.png'", "./".repeat(n));
    for list in [
        entries(8, "paper-fold", &spelt_anew),
        entries(1000, "paper-fold", &|_| String::new()),
        entries(1000, "no-cpu", &|_| String::new()),
    ] {
        sandbox.write("list.toml", &list);
        let peak = peak(&sandbox, "list.toml");
        assert!(peak < 64, "{:.60}: it takes {peak} MiB", list);
    }
}
