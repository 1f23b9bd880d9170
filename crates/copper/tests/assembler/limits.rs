//! Runaway and random sources.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{assemble_files, assert_refused};

#[test]
fn runaways_meet_a_stated_limit() {
    assert_refused("m macro\n m\n endm\n m", &["nest too deeply", "1000"]);
    assert_refused("m macro\n m \\1\\1\n endm\n m x", &["65536"]);
    assert_refused(" rept 100000\n rept 100000\n endr\n endr", &["2000000 lines"]);
    assert_refused(" include x.s", &["includes itself"]);
    assert_refused(" ds.l $7fffffff", &["8 MiB"]);
    assert_refused(" dc.b 1\n cnop 0,$7fffffff", &["8 MiB"]);
    assert_refused(" dc.b 1\n org $7ffffff0\n dc.b 1", &["8 MiB"]);
    assert_refused(" rept 2000\n org REPTN\n endr", &["sections", "1000"]);
}

#[test]
fn deep_expressions_do_not_overflow_the_stack() {
    for opener in ["(", "-", "~[", "1+("] {
        assert_refused(&format!(" dc.w {}1", opener.repeat(50_000)), &["nests too deeply"]);
    }
    let long = format!(" dc.l 0{}", "+1".repeat(100_000));
    let assembly = assemble_files(&[("x.s", long.as_bytes())]).unwrap();
    assert_eq!(assembly.bytes(), 100_000_u32.to_be_bytes());
}

#[test]
fn random_sources_give_a_result_or_an_error() {
    const OPERATIONS: &str = "dc.w dc.b dc.l dr ds.b dcb.w equ set = rs.w rsset rept endr macro endm \
        m mexit if ifc ifd elif else endc iif cnop align odd org rorg offset section incbin incdir \
        inline einline xref move.l rem erem";
    const PIECES: &str = "a .b m 0 1 3 -1 $80000000 $ffffffff , , * / // << >> ( ) < > ' \" \\1 \\@ \
        \\< \\? \\+ \\ é : ; REPTN x.s";
    let [operations, pieces] = [OPERATIONS, PIECES].map(|all| all.split(' ').collect::<Vec<_>>());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
    let mut assembled = 0;
    for _ in 0..5000 {
        let mut source = String::new();
        for _ in 0..random.random_range(1..6) {
            let label = ["", "", "a", ".b", "m", "é:"].choose(&mut random).unwrap();
            source += &format!("\n{label} {} ", operations.choose(&mut random).unwrap());
            (0..random.random_range(0..4))
                .for_each(|_| source += pieces.choose(&mut random).unwrap());
        }
        let mut bytes = source.into_bytes();
        if random.random_bool(0.2) {
            let index = random.random_range(0..bytes.len());
            bytes[index] = random.random();
        }
        if let Ok(assembly) = assemble_files(&[("x.s", &bytes)]) {
            _ = assembly.entry(None);
            assembled += 1;
        }
    }
    assert!(assembled > 50, "only {assembled} got as far as a result");
}
