//! What any part of a demo must do.

use std::cell::RefCell;
use std::rc::Rc;

use bus::custom::*;
use bus::{AmigaBus, AnyCpu, Bus, Cpu, Runner, Step, Wait};
use drivers::settings::Random;
use rand::{RngExt, SeedableRng};

use crate::common::assert_same_picture;
use crate::shading::rig::{Rig, new_amiga, scenes};

#[test]
fn the_bus_and_the_picture_repeat_after_the_period() {
    for (scene, model) in scenes() {
        let mut rig = Rig::new(scene, model, "frames=17");
        assert_eq!(rig.scene.period(), Some(34));
        rig.frames(3);
        let first_turn: Vec<_> = (0..34).map(|_| (rig.frame(), rig.picture())).collect();
        assert!(first_turn[0].1 != first_turn[5].1, "{scene} on {model} stands still");
        for (steps, picture) in &first_turn[..4] {
            assert!(rig.frame() == *steps, "{scene} on {model}");
            assert_same_picture(&rig.picture(), picture, scene);
        }
    }
}

#[test]
fn nothing_that_ran_before_shows() {
    for (scene, model) in scenes() {
        let mut amiga = new_amiga(model);
        let mut random = Random::seed_from_u64(7);
        amiga.write(0, &(0..0x8_0000).map(|_| random.random::<u8>()).collect::<Vec<u8>>());
        // Every register of the blitter and the display, with sprites armed and a blit running.
        for register in
            (BLTCON0..=BLTADAT).chain(DIWSTRT..=DDFSTOP).chain(BPL1PTH..=COLOR31).step_by(2)
        {
            amiga.write_register(register, random.random());
        }
        for (register, value) in [
            (FMODE, 0xc00f),
            (BLTCON0, 0x01ff),
            (BLTCON1, 0),
            (BLTDPTH, 0),
            (BLTDMOD, 0),
            (BLTSIZE, 0x4020),
            (DMACON, 0x83e0),
        ] {
            amiga.write_register(register, value);
        }

        let amiga = Rc::new(RefCell::new(amiga));
        let cpu = AnyCpu::Amiga(Cpu::new(amiga.clone()));
        let mut clean = Rig::new(scene, model, "");
        let effect = effects::find(clean.scene.effect().unwrap()).unwrap();
        let mut runner =
            Runner::new(&cpu, (effect.start)(cpu.clone().into(), clean.scene.settings()).unwrap());
        // Waiting for the old blit may cost a frame.
        let pictures: Vec<_> = (0..5).map(|_| (clean.frame(), clean.picture()).1).collect();
        for _ in 0..5 {
            runner.run_frame().unwrap();
        }
        assert!(pictures[2..].contains(amiga.borrow().frame()), "{scene} on {model}");
    }
}

/// Each write takes far longer than on a 68000, so that frames are overrun. Still the screen
/// shows nothing but whole pictures.
#[test]
fn a_slow_cpu_shows_the_same_pictures() {
    for (scene, model) in scenes().filter(|(scene, _)| !scene.starts_with("relief")) {
        let mut rig = Rig::new(scene, model, "frames=16");
        let (mut steps, mut pictures) = (Vec::new(), Vec::new());
        for _ in 0..7 {
            steps.extend(rig.frame());
            pictures.push(rig.picture());
        }

        let mut amiga = new_amiga(model);
        let mut seen = Vec::new();
        for step in steps {
            let mut wait = step.apply_to_amiga(&mut amiga).or(Some(Wait::Delay(match &step {
                Step::Mem { bytes, .. } => 80 + 4 * bytes.len() as u32,
                _ => 80,
            })));
            while let Some(rest) = wait {
                let progress = amiga.run(rest, u32::MAX);
                wait = progress.rest;
                if progress.frame_ended {
                    seen.push(pictures.iter().position(|picture| picture == amiga.frame()));
                }
            }
        }
        assert!(seen.iter().all(Option::is_some), "{scene} on {model}: {seen:?}");
        assert!(seen.len() > 7 && seen.last() >= Some(&Some(5)), "{scene} on {model}: {seen:?}");
    }
}
