//! Following a tune, and playing samples.

use bus::Model::{Aga, Ocs, Vga};
use music::{Cell, Module, ROWS, Sample};

use crate::rig::{Rig, fails, passes};

/// Two patterns of three rows, with two ticks in a row.
pub fn tune() -> Module {
    let mut patterns = vec![[[Cell::default(); 4]; ROWS]; 2];
    for (pattern, row, channel, cell) in [
        (0, 0, 0, "C-2 01 F02"),
        (0, 2, 3, "F#3 01 C10"),
        (0, 2, 1, "--- 00 D00"),
        (1, 2, 1, "--- 00 F00"),
    ] {
        patterns[pattern][row][channel] = cell.parse().unwrap();
    }
    let sample = Sample { bytes: vec![50; 8000], volume: 40, ..Sample::default() };
    Module { samples: vec![sample], patterns, order: vec![0, 1], ..Module::default() }
}

#[test]
fn a_script_follows_the_tune_on_every_machine() {
    let source = "assert(not music.playing() and music.position() == 0)
        music.play 'tune.mod'
        local first, last = music.channel(0), music.channel(3)
        assert(first.note == 24 and first.volume == 40 and first.sample == 1 and first.age == 0)
        assert(last.note == nil and last.volume == 0)
        wait.row()
        assert(select(2, music.position()) == 1)
        wait.row(2)
        last = music.channel(3)
        assert(last.name == 'F#3' and last.volume == 16 and music.channel(0).age // 2 == 2)
        wait.row(0, 1)
        assert(music.playing() and music.position() == 1)
        music.stop()
        assert(not music.playing())";
    for model in [Vga, Ocs, Aga] {
        passes(model, source);
    }
}

#[test]
fn a_tune_starts_at_a_position_and_may_stop_itself() {
    let source = "music.play('tune.mod', 1)
        assert(music.position() == 1)
        wait.frame(11)
        assert(music.playing())
        wait.frame(2)
        assert(not music.playing())
        error 'the end'";
    let error = Rig::new(Ocs, source).run(12).finish().unwrap_err();
    assert_eq!(error.message, "the end");
}

#[test]
fn a_sample_is_played_through_the_audio_registers() {
    let source = "music.sample({ 1, -1, 2 }, 10000, true):play(2, 'C-3', 20)
        wait.frame(2)
        music.release(2)";
    let mut rig = Rig::new(Ocs, source);
    let trace = rig.run(2).trace();
    // An octave above 10,000 bytes a second is a period of 3,546,895 / 20,000.
    let wanted = ["reg 0c2 0100", "reg 0c4 0002", "reg 0c6 00b1", "reg 0c8 0014", "reg 096 8204"];
    assert!(wanted.iter().all(|step| trace.iter().any(|line| line == step)), "{trace:?}");
    assert!(trace[0].contains("01ff0200"), "{trace:?}");
    assert!(rig.run(2).trace().contains(&"reg 0c8 0000".to_owned()));
}

#[test]
fn taking_over_spares_the_music_and_so_does_chip_ram() {
    passes(
        Ocs,
        "music.play 'tune.mod'
        wait.frame()
        amiga.take_over()
        assert(amiga.get 'DMACONR' & 0x20f == 0x201)
        assert(not pcall(amiga.allocate, 0x80000 - 0x100 - 8000))
        music.stop()
        amiga.allocate(0x80000 - 0x100)",
    );
    fails(Ocs, "amiga.allocate(0x7f000) music.play 'tune.mod'", 1, "out of chip RAM");
}

#[test]
fn mistakes_are_named() {
    for (source, phrase) in [
        ("wait.row()", "no music is playing"),
        ("music.play 'tile.png'", "tile.png: "),
        ("program { music = 'absent.mod' }", "there is no absent.mod"),
        ("music.play('tune.mod', 2)", "from 0 to 1"),
        ("music.play 'tune.mod' wait.row(64)", "from 0 to 63"),
        ("music.channel(4)", "from 0 to 3"),
        ("music.sample ''", "empty"),
        ("music.sample(('x'):rep(140000))", "the limit is 131070"),
        ("music.sample('xx'):play(0, 'H-2')", "not a note"),
        ("music.sample('xx'):play(0, nil, 65)", "from 0 to 64"),
        ("assets.sample 'tile.png'", "tile.png: this is not a WAV file"),
    ] {
        fails(Vga, source, 1, phrase);
    }
}
