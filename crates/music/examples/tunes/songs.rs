//! The tunes. In a megademo each section goes with one part, and the landscape has two.

use crate::instruments::Instrument::{Bell, Pulse};
use crate::score::{Section, Song};

pub const ALL: [(&str, Song); 3] = [
    ("templates/tune.mod", INTRO),
    ("music/megademo-amiga.mod", AMIGA),
    ("music/megademo-pc.mod", PC),
];

const NO_DRUMS: [&str; 2] = ["................", "............h.hh"];
const PULSE_ONLY: [&str; 2] = ["k...h...k...h...", "k...h...k.s.s.ss"];
const HALF_TIME: [&str; 2] = ["k...h.h.s...h.k.", "k...h.h.s...c..."];
const DANCE: [&str; 2] = ["k.h.s.h.k.h.s.hh", "k.h.s.h.k.s.s.ss"];
const BREAKS: [&str; 2] = ["k.h.s.hkh.k.s.hh", "k.h.s.hkh.ssc..."];
const NO_MELODY: &str = "-:64";

/// A minor.
const INTRO: Song = {
    let verse = Section {
        chords: "Am F C G",
        drums: DANCE,
        bass: "r.o.r.o.r.o.r.oo",
        backing: "a..a..a.a..a..a.",
        lead: Pulse,
        melody: "A2:3 C3:3 E3:4 D3:2 C3:2 E3:2 | F3:3 E3:3 C3:6 A2:2 C3:2 |
                 G3:3 E3:3 C3:4 D3:2 E3:4      | D3:6 B2:2 G2:6 -:2",
    };
    let answer = Section {
        melody: "A2:3 C3:3 E3:4 D3:2 E3:2 G3:2 | A3:6 G3:2 F3:4 C3:4 |
                 E3:3 G3:3 E3:2 C3:4 D3:2 E3:2 | D3:4 B2:4 D3:4 -:4",
        ..verse
    };
    let bridge = Section {
        chords: "Dm Am F E",
        drums: HALF_TIME,
        bass: "r.....r.f...o.f.",
        backing: "p...............",
        lead: Bell,
        melody: "F3:6 E3:2 D3:4 F3:4      | E3:6 D3:2 C3:4 A2:4 |
                 A2:2 C3:2 F3:4 A3:4 F3:4 | G#3:6 E3:2 B2:6 -:2",
    };
    let rise = Section { drums: BREAKS, bass: verse.bass, lead: Pulse, ..bridge };
    let ending = Section {
        chords: "F G Am Am",
        melody: "A3:3 F3:3 C3:4 D3:2 E3:2 F3:2 | G3:3 D3:3 B2:4 C3:2 D3:2 B2:2 |
                 C3:3 B2:3 A2:10               | -:16",
        ..verse
    };
    let opening = Section { drums: PULSE_ONLY, melody: NO_MELODY, ..verse };
    Song {
        title: "Hello, raster",
        tempo: 125,
        sections: &{ [opening, verse, answer, bridge, rise, verse, answer, ending] },
    }
};

/// D minor.
const AMIGA: Song = {
    let verse = Section {
        chords: "Dm A# F C",
        drums: BREAKS,
        bass: "r..r..o.r.r.f.o.",
        backing: "a.a.a..a.a.a..a.",
        lead: Pulse,
        melody: "D3:2 D3:2 A3:4 G3:2 F3:2 E3:2 F3:2 | D3:6 F3:2 A#2:6 -:2 |
                 C3:2 C3:2 F3:4 G3:2 A3:4 F3:2      | G3:6 E3:2 C3:6 -:2",
    };
    let answer = Section {
        melody: "D3:2 D3:2 A3:4 G3:2 F3:2 G3:2 A3:2 | F3:6 G3:2 F3:4 D3:4 |
                 A3:4 F3:2 C3:4 F3:2 G3:2 A3:2      | G3:4 E3:4 C3:4 E3:4",
        ..verse
    };
    let chorus = Section {
        chords: "Gm Dm A# A",
        drums: DANCE,
        bass: "r.o.r.o.r.o.r.o.",
        melody: "G3:3 D3:3 A#2:2 D3:4 G3:4 | F3:3 D3:3 A2:2 D3:4 F3:4 |
                 F3:3 D3:3 A#2:2 D3:2 E3:2 F3:4 | E3:6 C#3:2 A2:6 -:2",
        ..verse
    };
    let opening =
        Section { drums: PULSE_ONLY, bass: "r.......r.....o.", melody: NO_MELODY, ..verse };
    let groove = Section { melody: NO_MELODY, ..verse };
    let calm = Section {
        chords: "A# F Gm Dm",
        drums: HALF_TIME,
        bass: "r.......f.....r.",
        backing: "p...............",
        lead: Bell,
        melody: "D3:4 F3:4 D3:4 A#2:4 | C3:6 A2:2 F2:8 | A#2:4 D3:4 G3:6 F3:2 | F3:4 E3:2 D3:10",
    };
    let calm_answer = Section {
        chords: "A# F Gm A",
        melody: "D3:4 F3:4 G3:2 F3:6 | A3:6 F3:2 C3:8 | D3:4 G3:4 D3:4 A#2:4 | C#3:4 E3:4 A3:8",
        ..calm
    };
    let bells = Section { lead: Bell, backing: calm.backing, drums: HALF_TIME, ..verse };
    let ending = Section {
        chords: "A# C Dm Dm",
        melody: "F3:3 D3:3 A#2:2 D3:4 F3:4 | G3:3 E3:3 C3:2 E3:4 G3:4 | F3:3 E3:3 D3:10 | -:16",
        ..chorus
    };
    Song {
        title: "Copper wire",
        tempo: 125,
        sections: &{
            [
                opening,
                groove,
                verse,
                answer,
                chorus,
                chorus,
                bells,
                verse,
                answer,
                chorus,
                calm,
                calm_answer,
                ending,
            ]
        },
    }
};

/// E minor.
const PC: Song = {
    let dawn = Section {
        chords: "Em C G D",
        drums: NO_DRUMS,
        bass: "r...............",
        backing: "p...............",
        lead: Bell,
        melody: "E2:4 B2:4 G3:8 | E3:4 C3:4 G2:8 | D3:4 B2:4 G3:8 | F#3:6 D3:2 A2:8",
    };
    let morning = Section {
        drums: PULSE_ONLY,
        bass: "r.....r.r.....f.",
        melody: "G3:4 F#3:2 E3:4 B2:6 | C3:4 E3:4 G3:8 | G3:4 A3:2 G3:4 D3:6 | D3:4 F#3:4 A3:8",
        ..dawn
    };
    let verse = Section {
        drums: DANCE,
        bass: "r.rr.ro.r.rr.rf.",
        backing: "a..a..a...a..a..",
        lead: Pulse,
        melody: "B2:4 E3:2 F#3:2 G3:6 F#3:2 | E3:6 G3:2 C3:6 -:2 |
                 B2:4 D3:2 E3:2 G3:4 D3:4   | F#3:6 E3:2 D3:6 -:2",
        ..dawn
    };
    let answer = Section {
        chords: "Em C Am B",
        melody: "B2:4 E3:2 F#3:2 G3:6 A3:2 | G3:6 E3:2 C3:4 E3:4 |
                 A3:4 E3:2 C3:4 B2:2 A2:4  | B2:4 D#3:4 F#3:6 -:2",
        ..verse
    };
    let chorus = Section {
        chords: "C D G Em",
        drums: BREAKS,
        bass: "r.o.r.o.r.o.r.o.",
        backing: dawn.backing,
        melody: "G3:3 E3:3 G3:2 E3:2 D3:2 C3:4 | A3:3 F#3:3 A3:2 F#3:2 E3:2 D3:4 |
                 G3:3 D3:3 B2:2 D3:4 G3:4      | G3:3 F#3:3 E3:8 -:2",
        ..verse
    };
    let groove = Section { melody: NO_MELODY, ..verse };
    let night = Section { drums: HALF_TIME, ..dawn };
    let stirring = Section { drums: HALF_TIME, backing: verse.backing, ..morning };
    let ending = Section {
        chords: "C D Em Em",
        melody: "G3:3 E3:3 G3:2 E3:2 D3:2 C3:4 | A3:3 F#3:3 D3:2 E3:4 F#3:4 | E3:16 | -:16",
        ..chorus
    };
    Song {
        title: "Mode thirteen",
        tempo: 112,
        sections: &{
            [
                dawn, morning, groove, verse, answer, chorus, chorus, night, stirring, verse,
                answer, chorus, ending,
            ]
        },
    }
};
