//! Does a disk's actions on our own chips. The 68000 code is tested on FS-UAE, from the program.

use amiga::Amiga;
use bus::{AmigaBus, Bus, Frame, Wait};
use scene::{Library, Request, Scene};

use super::action::Action;
use super::recording::{Recording, Stretch};
use super::*;

/// A line that the blitter moves, a list that the CPU patches and a colour that it sets in
/// mid-frame. It repeats after 3 frames.
const TRACE: &str = "
    mem 1000 00e0000000e2200001820f00fffffffe
    fill 3000 78 aa
    mem 3028 0123456789abcdef0123456789abcdef01
    mem 7fff0 1234
    reg 08e 2c81\nreg 090 30c1\nreg 092 38\nreg 094 d0\nreg 100 1200\nreg 044 ffff\nreg 046 ffff
    reg 040 09f0\nreg 082 1000\nreg 088 0\nreg 096 83c0
    loop
    reg 052 3000\nreg 056 2000\nreg 058 0054\ndelay 400\nmem 100b 0f\nfill 2028 28 f0
    line 80\nreg 180 123\nframe
    reg 052 3028\nreg 056 2000\nreg 058 0054\nblit\nmem 100b f0\nreg 180 000\nframe
    mem 2029 0123456789abcdef0123456789abcdef0123\nframe";

fn scene(machine: &str) -> Scene {
    let text = format!("rasterbox-trace 1\nmachine {machine}\n{TRACE}").leak().as_bytes();
    let library = Library::from_iter([("roms/x.trace".to_owned(), text)]);
    Scene::load(&Request::new("rom:x.trace"), &library).unwrap()
}

fn own_frames(scene: &Scene, count: usize) -> Vec<Frame> {
    let mut session = scene.start().unwrap();
    let mut next = || session.run_frame().map(|()| session.frame().clone()).unwrap();
    (0..count).map(|_| next()).collect()
}

/// The frames of two rounds of the loop, on a machine whose memory starts full of rubbish.
fn played_frames(recording: &Recording) -> Vec<Frame> {
    let ram = recording.start.0.chip_ram();
    let parts = MemoryUse::of(&ram[..ram.len() - MFM_BUFFER_BYTES as usize]).stretches(true);
    let mut amiga = crate::changes::power_on(recording.start.0.model()).unwrap();
    amiga.fill(0, ram.len() as u32, 0x5a);
    for action in intro(recording, &parts, 0..0) {
        if let Action::Load { address } = action {
            let part = parts.iter().find(|part| part.start == address).unwrap();
            amiga.write(address, &ram[part.start as usize..part.end as usize]);
        }
        perform(&mut amiga, &action);
    }
    assert!(amiga.chip_ram() == ram);
    let twice = recording.actions.iter().chain(&recording.actions);
    twice.filter_map(|action| perform(&mut amiga, action)).collect()
}

/// Returns the picture if a frame ended.
fn perform(amiga: &mut Amiga, action: &Action) -> Option<Frame> {
    match *action {
        Action::WaitFrame | Action::WaitTop => return Some(amiga.run_frame().clone()),
        Action::WaitBeam { line, clock } => {
            let clocks = |line: u16, clock: u16| u32::from(line) * 227 + u32::from(clock);
            let now = clocks(amiga.beam().line, amiga.beam().clock);
            amiga.run(Wait::Delay(clocks(line, clock.into()).saturating_sub(now)), u32::MAX);
        }
        Action::WaitBlitter => _ = amiga.run(Wait::Blit, u32::MAX),
        Action::Register { offset, value } => amiga.write_register(offset, value),
        Action::Poke { base, ref words } => {
            words
                .iter()
                .for_each(|&(at, word)| amiga.write(base + u32::from(at), &word.to_be_bytes()));
        }
        Action::Copy { address, ref longs } => {
            amiga.write(
                address,
                &longs.iter().flat_map(|long| long.to_be_bytes()).collect::<Vec<_>>(),
            );
        }
        Action::Fill { address, count, long } => {
            amiga.write(address, &long.to_be_bytes().repeat(count as usize));
        }
        Action::Load { .. } | Action::StopDrive => {}
    }
    None
}

fn record(scene: &Scene, stretch: Stretch) -> Recording {
    Recording::of(scene, stretch, usize::MAX).unwrap().ok().unwrap()
}

#[test]
fn a_whole_turn_is_found_and_loops_with_no_rewinding() {
    for scene in ["ocs", "aga"].map(scene) {
        assert!(matches!(survey::course(&scene), Ok(Course::Repeats(3))));
        let recording = record(&scene, Stretch::Turn(3));
        assert!(played_frames(&recording) == own_frames(&scene, 8)[2..]);
        assert!(!recording.actions.contains(&Action::WaitTop));
    }
}

#[test]
fn any_number_of_frames_loops_by_rewinding() {
    for scene in ["ocs", "aga"].map(scene) {
        let own = own_frames(&scene, 5);
        assert!(played_frames(&record(&scene, Stretch::First(5))) == [&own[..], &own].concat());
    }
}

#[test]
fn a_delay_that_outlasts_a_blit_becomes_a_wait_for_the_blitter() {
    let actions = record(&scene("ocs"), Stretch::Turn(3)).actions;
    let started = Action::register((bus::custom::BLTSIZE, 0x54));
    let after_blits = actions.windows(2).filter(|pair| pair[0] == started);
    assert!(after_blits.map(|pair| &pair[1]).eq([&Action::WaitBlitter; 2]));
}
