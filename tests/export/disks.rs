//! Exported disks, booted on our own Amiga and on FS-UAE.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use bus::Frame;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use scene::{Request, Session};

use crate::common::{Sandbox, load};
use crate::export::{with_trace, words};

/// A line that the blitter moves, a list that the CPU patches, and memory at the very top. It
/// repeats after 3 frames.
const THREE_FRAMES: &str = "
    mem 1000 00e0000000e2200001820f00fffffffe
    fill 3000 78 aa
    mem 3028 0123456789abcdef0123456789abcdef01
    mem 7fff0 1234
    reg 08e 2c81\nreg 090 30c1\nreg 092 38\nreg 094 d0\nreg 100 1200\nreg 044 ffff\nreg 046 ffff
    reg 040 09f0\nreg 082 1000\nreg 088 0\nreg 096 83c0
    loop
    reg 050 0\nreg 052 3000\nreg 056 2000\nreg 058 0054\ndelay 400\nfill 2028 28 f0\nframe
    reg 052 3028\nreg 056 2000\nreg 058 0054\nblit\nline 80\nmem 100b f0\nframe
    reg 050 7\nreg 052 fff0\nreg 056 2050\nreg 058 0041\nblit
    mem 2029 0123456789abcdef0123456789abcdef0123\nline 80\nmem 100b 0f\nframe";

const SAMPLE_RATE: u32 = 48_000;

fn start(sandbox: &Sandbox, call: &str) -> Session {
    let (name, machine) = call.split_once(" --machine ").unwrap();
    let scene = if name.contains('.') { sandbox.path(name) } else { name.into() };
    load(&Request::new(scene).on(machine.parse().unwrap())).start().unwrap()
}

fn print(frame: &Frame) -> u64 {
    let mut print = DefaultHasher::new();
    frame.pixels().hash(&mut print);
    print.finish()
}

fn next_prints(session: &mut Session, count: usize) -> Vec<u64> {
    let next = |_| {
        session.run_frame().unwrap();
        print(session.frame())
    };
    (0..count).map(next).collect()
}

/// Exports a scene, given as `NAME --machine MACHINE`, and gives what the command said.
fn export(sandbox: &Sandbox, scene: &str, options: &str) -> String {
    sandbox.succeed(&words(format!("export {scene} -o x.adf {options}").trim_end())).stderr
}

/// Boots the exported disk, and runs it until the loader's blue screen has given way.
fn boot(sandbox: &Sandbox, scene: &str) -> Session {
    let mut disk = start(sandbox, &format!("x.adf {}", scene.split_once(' ').unwrap().1));
    let is_blue = |frame: &Frame| frame.pixels().iter().step_by(7).all(|&pixel| pixel < 0x100);
    for is_loading in [false, true] {
        while is_blue(disk.frame()) == is_loading || disk.frames_done() < 2 {
            disk.run_frame().unwrap();
            assert!(disk.frames_done() < 3000, "{scene} does not start");
        }
    }
    disk
}

/// The numbers, among the scene's first `own` frames, of the next pictures that the disk shows.
fn shown(sandbox: &Sandbox, scene: &str, own: usize, count: usize) -> Vec<Option<usize>> {
    let prints = next_prints(&mut start(sandbox, scene), own);
    let numbers: HashMap<u64, usize> = prints.into_iter().zip(0..).collect();
    let shown = next_prints(&mut boot(sandbox, scene), count);
    shown.iter().map(|print| numbers.get(print).copied()).collect()
}

#[test]
fn a_disk_has_a_boot_block_that_a_rom_accepts() {
    let sandbox = with_trace("ocs", "loop\nreg 180 f00\nframe\nreg 180 00f\nframe");
    let said = sandbox.succeed(&words("export x.trace --frames 4 -o X.ADF")).stderr;
    assert!(said.contains("4 frames"), "{said}");
    let disk = sandbox.read("X.ADF");
    assert_eq!((disk.len(), &disk[..4]), (901_120, &b"DOS\0"[..]));
    let longs = disk[..1024].as_chunks().0.iter().map(|&long| u64::from(u32::from_be_bytes(long)));
    assert_eq!(longs.sum::<u64>() % u64::from(u32::MAX), 0);
}

#[test]
fn a_whole_turn_is_found_and_plays_with_no_jump() {
    for machine in ["ocs", "aga"] {
        let (sandbox, scene) =
            (with_trace(machine, THREE_FRAMES), format!("x.trace --machine {machine}"));
        assert!(export(&sandbox, &scene, "").contains("one whole turn of 3 frames"));
        let shown: Option<Vec<usize>> = shown(&sandbox, &scene, 6, 10).into_iter().collect();
        let shown = shown.expect("each picture is the scene's");
        assert!(shown.windows(2).all(|pair| (pair[0] + 1) % 3 == pair[1] % 3), "{shown:?}");
    }
}

#[test]
fn a_list_that_is_patched_as_a_frame_starts_shows_in_that_frame() {
    // The copper reads the first colour at once, long before a 68000 has written 300 words.
    let frame = |colour: &str, word: &str| {
        format!("mem 800 {}\nmem 1002 {colour}\nmem 100a {colour}\nframe\n", word.repeat(100))
    };
    let list = "mem 1000 01800f00f007fffe01800f00fffffffe\nreg 082 1000\nreg 088 0\nreg 096 8280";
    let frames = frame("0f00", "000100020003") + &frame("00f0", "000400050006");
    let (sandbox, scene) =
        (with_trace("ocs", &format!("{list}\nloop\n{frames}")), "x.trace --machine ocs");
    export(&sandbox, scene, "");
    let shown = shown(&sandbox, scene, 4, 6);
    assert!(shown.windows(2).all(|pair| pair[0].is_some() && pair[0] != pair[1]), "{shown:?}");
}

#[test]
fn blits_keep_up_with_the_frames_on_an_a500() {
    let (sandbox, scene) = (Sandbox::new(), "pattern-sphere --machine ocs");
    export(&sandbox, scene, "");
    let shown = shown(&sandbox, scene, 130, 140);
    let follows = |pair: &[Option<usize>]| (pair[0].unwrap() + 1) % 128 == pair[1].unwrap() % 128;
    assert!(shown.windows(2).all(follows), "{shown:?}");
}

#[test]
fn a_short_loop_shows_nothing_but_its_own_pictures() {
    for (scene, frames) in [
        ("pattern-sphere --machine ocs", 9),
        ("pattern-sphere --machine aga", 10),
        ("copper-cube --machine ocs", 10),
        ("copper-bars --machine ocs", 9),
    ] {
        let sandbox = Sandbox::new();
        export(&sandbox, scene, &format!("--frames {frames}"));
        let shown = shown(&sandbox, scene, frames + 1, 50);
        let first_picture = shown[0].unwrap() - 1;
        assert!(shown.iter().all(|&number| number >= Some(first_picture)), "{scene}: {shown:?}");
        let rounds = shown.windows(2).filter(|pair| pair[1] < pair[0]).count();
        assert!(rounds >= 3, "{scene}: {shown:?}");
    }
}

#[test]
fn a_scene_that_is_too_long_is_shortened_and_its_largest_lines_are_named() {
    // A frame has 40,000 random bytes, so the disk holds at most 22 of them.
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let noise: Vec<u8> = (0..40 * 40_000).map(|_| random.next_u32() as u8).collect();
    let sandbox = Sandbox::new();
    sandbox.write("noise.bin", noise);
    let script = "local noise = assets.read 'noise.bin' amiga.set('COLOR00', 0xf00)
        function frame(n)
          memory.write(0x1000, noise:sub(40000 * n + 1, 40000 * n + 30000))
          amiga.set('COLOR01', n)
          memory.write(0x9000, noise:sub(40000 * n + 30001, 40000 * n + 40000))
        end";
    sandbox.write("x.lua", script);
    let said = export(&sandbox, "x.lua --machine ocs", "--frames 39");
    let fitting = (19..=22).find(|count| said.contains(&format!("only {count} of 39 frames fit")));
    assert!(said.contains(&format!("a loop of {} frames", fitting.expect(&said))), "{said}");
    assert!(said.contains("x.lua:3 (7") && said.contains("x.lua:5 (2"), "{said}");
    assert!(!said.contains("x.lua:4"), "{said}");
}

/// How loud each of the next frames is, on the left and on the right.
fn loudness(session: &mut Session, frames: usize) -> Vec<[f64; 2]> {
    session.enable_audio(SAMPLE_RATE);
    let next = |_| {
        session.run_frame().unwrap();
        let samples = session.take_audio();
        let power = |side: usize| samples.iter().map(|it| f64::from(it[side]).powi(2)).sum::<f64>();
        [0, 1].map(|side| (power(side) / samples.len() as f64).sqrt())
    };
    (0..frames).map(next).collect()
}

#[test]
fn the_filter_is_as_in_the_scene() {
    // A square wave of 8.9 kHz, of which the low-pass filter leaves about a seventh.
    let tone = "mem 8000 7f81\nreg 0a2 8000\nreg 0a4 1\nreg 0a6 c8\nreg 0a8 40\nreg 096 8201";
    let scene = "x.trace --machine ocs";
    for steps in [
        format!("{tone}{THREE_FRAMES}"),
        format!("filter 1\n{tone}{THREE_FRAMES}"),
        format!("{tone}{THREE_FRAMES}\nfilter 1\nframe\nfilter 0"),
    ] {
        let sandbox = with_trace("ocs", &steps);
        export(&sandbox, scene, "");
        let [own, played] = [start(&sandbox, scene), boot(&sandbox, scene)]
            .map(|mut it| loudness(&mut it, 14)[2..].iter().map(|sides| sides[0]).sum::<f64>());
        assert!(own > 10_000.0 && (played / own - 1.0).abs() < 0.05, "{played}, not {own}");
    }
}

#[test]
fn a_note_that_begins_before_the_first_picture_is_heard_in_every_round() {
    // It lasts 5 frames of a loop of 12, and a silent word follows it.
    let note = format!(
        "mem 8000 {}\nreg 0a2 8000\nreg 0a4 190\nreg 0a6 1bc\nreg 0a8 40\nreg 096 8201\nline 9
        reg 0a2 9000\nreg 0a4 1\nframe",
        "7f7f8181".repeat(200)
    );
    let (sandbox, scene) =
        (with_trace("ocs", &format!("{note}{THREE_FRAMES}")), "x.trace --machine ocs");
    export(&sandbox, scene, "--frames 13");
    let levels = loudness(&mut boot(&sandbox, scene), 30);
    let heard: Vec<bool> = levels.iter().map(|sides| sides[0] > 1000.0).collect();
    let starts = heard.windows(2).filter(|pair| pair == &[false, true]).count();
    assert!(heard[1] && starts == 2, "{heard:?}");
}

const INTRO: &str = "intro/intro.lua --machine ocs";
/// A little more than a minute.
const MINUTE: usize = 3010;

fn with_intro_disk(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed(&words("new intro --template intro"));
    let said = export(&sandbox, INTRO, options);
    assert!(!said.contains("warning"), "{said}");
    sandbox
}

#[test]
fn the_intro_plays_a_minute_on_an_a500_with_its_music() {
    let sandbox = with_intro_disk("");
    let (mut own, mut disk) = (start(&sandbox, INTRO), boot(&sandbox, INTRO));
    next_prints(&mut disk, 3);
    while own.frame() != disk.frame() {
        own.run_frame().unwrap();
        assert!(own.frames_done() < 8, "the disk does not start with the scene's first pictures");
    }
    own.enable_audio(SAMPLE_RATE);
    disk.enable_audio(SAMPLE_RATE);
    let (mut total, mut error) = (0.0, 0.0);
    for frame in 0..MINUTE {
        let [wanted, heard] = [&mut own, &mut disk].map(|session| loudness(session, 1)[0]);
        assert!(own.frame() == disk.frame(), "picture {frame} differs");
        total += wanted[0] + wanted[1];
        error += (wanted[0] - heard[0]).abs() + (wanted[1] - heard[1]).abs();
    }
    assert!(total > 1000.0 * MINUTE as f64 && error < total / 10.0, "{error} in {total}");
}

/// FS-UAE's pictures of the exported disk must be as many frames apart as the scene's own.
fn keeps_time_on_fs_uae(sandbox: &Sandbox, scene: &str, own: usize, moments: [usize; 3]) {
    let (machine, [first, second, last]) = (scene.split_once(' ').unwrap().1, moments);
    sandbox
        .fs_uae(&format!("--adf x.adf {machine} --fast 0 --frames {first},{second},{last} %d.png"));
    let shown = moments.map(|frame| print(&sandbox.picture(&format!("{frame}.png"))));
    let prints = next_prints(&mut start(sandbox, scene), own + last - first);
    let is_start = |at: usize| moments.map(|frame| prints[at + frame - first]) == shown;
    assert!(shown[0] != shown[1] && (0..own).any(is_start), "{scene}");
}

#[test]
#[ignore = "needs FS-UAE"]
fn disks_show_each_frame_once_on_fs_uae() {
    // Each takes as long as on an Amiga, and little CPU time, so they run side by side.
    std::thread::scope(|scope| {
        for (scene, loaded) in [
            ("copper-bars --machine ocs", 1250),
            ("pattern-sphere --machine ocs", 1750),
            ("pattern-sphere --machine aga", 1800),
            ("copper-cube --machine ocs", 1250),
            ("copper-cube --machine aga", 1250),
        ] {
            scope.spawn(move || {
                let sandbox = Sandbox::new();
                export(&sandbox, scene, "");
                let own = start(&sandbox, scene).scene().period().unwrap() as usize + 2;
                keeps_time_on_fs_uae(&sandbox, scene, own, [loaded, loaded + 45, loaded + 300]);
            });
        }
    });
}

#[test]
#[ignore = "needs FS-UAE"]
fn the_intro_plays_a_minute_on_fs_uae() {
    // The loop is longer than usual, so that the minute need not begin just as the disk has loaded.
    let sandbox = with_intro_disk("--frames 3700");
    keeps_time_on_fs_uae(&sandbox, INTRO, 700, [700, 1700, 700 + MINUTE]);
}
