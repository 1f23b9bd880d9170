//! Listings, and what their comments say.

use std::path::Path;

use bus::custom::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbox_copper::{List, assemble, describe, disassemble, minterm_formula};

fn bytes_of(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

#[test]
fn any_bytes_assemble_back_to_themselves() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..500 {
        let mut bytes = Vec::new();
        for _ in 0..random.random_range(0..30) {
            let words = match random.random_range(0..8) {
                0 => vec![0xffff, 0xfffe],
                1 => vec![COP2LCL, random.random_range(0..200)],
                2 => vec![random.random_range(0..3); random.random_range(0..20)],
                3 => vec![random.random(), random.random()],
                _ => vec![2 * random.random_range(0..256), random.random()],
            };
            bytes.extend(bytes_of(&words));
        }
        bytes.truncate(bytes.len().saturating_sub(random.random_range(0..4)));
        let source = disassemble(&bytes);
        let assembly = assemble("x.s", &mut |_: &Path| Ok(source.clone().into())).unwrap();
        assert_eq!(assembly.bytes(), bytes, "{source}");
        assert!(assembly.warnings().is_empty(), "{source}");
    }
}

#[test]
fn a_listing_names_registers_and_explains_values() {
    let mut list = List::at(0);
    list.set_long(BPL1PTH, 0x1_2340);
    list.wait(300, 6);
    list.end();
    let expected = "\
list_000000:
        dc.w    BPL1PTH,$0001           ; 000000  high word of the address
        dc.w    BPL1PTL,$2340           ; 000004  points at $012340
        dc.w    $ffdf,$fffe             ; 000008  WAIT line $ff, clock $de: line numbers start again
        dc.w    $2c07,$fffe             ; 00000c  WAIT line $2c, clock $06: line 300
        dc.w    $ffff,$fffe             ; 000010  end of the list

data_000014:
        dc.w    $1234                   ; 000014
";
    assert_eq!(disassemble(&bytes_of(&[list.words(), &[0x1234]].concat())), expected);
}

#[test]
fn values_in_words() {
    for (register, value, words) in [
        (DMACON, 0x8280, "on: master, copper"),
        (DMACON, 0x0021, "off: sprites, audio 0"),
        (BPLCON0, 0x0211, "8 planes, colour on, BPLCON3 on"),
        (BPLCON1, 0x00f3, "delay odd planes 3, even planes 15 pixels"),
        (DIWSTOP, 0x2cc1, "window stops at line $12c, x $1c1"),
        (BPL2MOD, 0xffd8, "-40 bytes after each row"),
        (BLTCON0, 0x39f0, "D = A, uses AD, A shift 3"),
        (BLTSIZE, 0x0014, "start: 20 words by 1024 rows"),
        (AUD3PER, 428, "8287 samples a second"),
        (SPR5CTL, 0x1082, "stops at line $110, attached"),
        (COLOR31, 0x0f80, "red 15, green 8, blue 0"),
    ] {
        assert_eq!(describe(register, value), words);
    }
}

/// Works a formula out for one combination of the sources.
fn holds(formula: &str, combination: u8) -> bool {
    if let Some(inner) = formula.strip_prefix("~(") {
        return !holds(inner.trim_end_matches(')'), combination);
    }
    let factor = |factor: &str| {
        let bits = [("A", 4), ("B", 2), ("C", 1)];
        let source =
            bits.iter().any(|(name, bit)| factor.ends_with(name) && combination & bit != 0);
        factor == "1" || source != factor.starts_with('~')
    };
    let term = |term: &str| term.split(" ^ ").filter(|part| part.split('&').all(factor)).count();
    formula.split(" | ").any(|sum| term(sum) % 2 == 1)
}

#[test]
fn every_minterm_formula_has_its_truth_table() {
    for minterm in 0..=255 {
        let formula = minterm_formula(minterm);
        let table: u8 = (0..8).map(|bit| u8::from(holds(&formula, bit)) << bit).sum();
        assert_eq!(table, minterm, "{formula}");
    }
}
