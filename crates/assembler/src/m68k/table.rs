//! Every instruction, with its bits as the M68000 Family Programmer's Reference Manual draws them.
//! The assembler and the disassembler both take the first row that fits.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::form::Slot::*;
use super::form::*;

/// Names, sizes, bits and operands: see [`Form`]. A `*` in a name is each condition in turn.
type Row = (&'static str, &'static str, &'static str, &'static [Slot]);

#[rustfmt::skip]
const M68000: &[Row] = &[
    // Moving
    ("move movea",  "-blw", "00ss mmmm mmee eeee", &[Ea(ALL), Destination(DATA_ALTERABLE)]),
    ("movea move",  "--lw", "00ss xxx0 01ee eeee", &[Ea(ALL), A('x')]),
    ("move",        "w",    "0100 0000 11ee eeee", &[Named("sr"), Ea(DATA_ALTERABLE)]),
    ("move",        "*w",   "0100 0100 11ee eeee", &[Ea(DATA), Named("ccr")]),
    ("move",        "w",    "0100 0110 11ee eeee", &[Ea(DATA), Named("sr")]),
    ("move movea",  "l",    "0100 1110 0110 0yyy", &[A('y'), Named("usp")]),
    ("move movea",  "l",    "0100 1110 0110 1yyy", &[Named("usp"), A('y')]),
    ("moveq",       "*l",   "0111 xxx0 nnnn nnnn", &[Signed('n'), D('x')]),
    ("movep",       "wl",   "0000 xxx1 0s00 1yyy", &[Displaced('y'), D('x')]),
    ("movep",       "wl",   "0000 xxx1 1s00 1yyy", &[D('x'), Displaced('y')]),
    ("movem",       "wl",   "0100 1000 1s10 0yyy  llll llll llll llll", &[ReversedList, Pre('y')]),
    ("movem",       "wl",   "0100 1000 1see eeee  llll llll llll llll", &[List, Ea(CONTROL_ALTERABLE)]),
    ("movem",       "wl",   "0100 1100 1see eeee  llll llll llll llll", &[Ea(CONTROL | POSTINCREMENT), List]),
    ("lea",         "*l",   "0100 xxx1 11ee eeee", &[Ea(CONTROL), A('x')]),
    ("pea",         "*l",   "0100 1000 01ee eeee", &[Ea(CONTROL)]),
    ("exg",         "*l",   "1100 xxx1 0100 0yyy", &[D('x'), D('y')]),
    ("exg",         "*l",   "1100 xxx1 0100 1yyy", &[A('x'), A('y')]),
    ("exg",         "*l",   "1100 xxx1 1000 1yyy", &[D('x'), A('y')]),
    ("exg",         "*l",   "1100 xxx1 1000 1yyy", &[A('y'), D('x')]),
    ("swap",        "*w",   "0100 1000 0100 0yyy", &[D('y')]),
    ("link",        "w",    "0100 1110 0101 0yyy", &[A('y'), Immediate]),
    ("unlk",        "*l",   "0100 1110 0101 1yyy", &[A('y')]),

    // Arithmetic
    ("add addi adda", "bwl", "1101 xxx0 ssee eeee", &[Ea(ALL), D('x')]),
    ("add addi",      "bwl", "1101 xxx1 ssee eeee", &[D('x'), Ea(MEMORY_ALTERABLE)]),
    ("adda add addi", "wl",  "1101 xxxs 11ee eeee", &[Ea(ALL), A('x')]),
    ("addi add",      "bwl", "0000 0110 ssee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("addq",          "bwl", "0101 nnn0 ssee eeee", &[Quick('n'), Ea(ALTERABLE)]),
    ("addx",          "bwl", "1101 xxx1 ss00 0yyy", &[D('y'), D('x')]),
    ("addx",          "bwl", "1101 xxx1 ss00 1yyy", &[Pre('y'), Pre('x')]),
    ("sub subi suba", "bwl", "1001 xxx0 ssee eeee", &[Ea(ALL), D('x')]),
    ("sub subi",      "bwl", "1001 xxx1 ssee eeee", &[D('x'), Ea(MEMORY_ALTERABLE)]),
    ("suba sub subi", "wl",  "1001 xxxs 11ee eeee", &[Ea(ALL), A('x')]),
    ("subi sub",      "bwl", "0000 0100 ssee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("subq",          "bwl", "0101 nnn1 ssee eeee", &[Quick('n'), Ea(ALTERABLE)]),
    ("subx",          "bwl", "1001 xxx1 ss00 0yyy", &[D('y'), D('x')]),
    ("subx",          "bwl", "1001 xxx1 ss00 1yyy", &[Pre('y'), Pre('x')]),
    ("cmp cmpi cmpa", "bwl", "1011 xxx0 ssee eeee", &[Ea(ALL), D('x')]),
    ("cmpa cmp cmpi", "wl",  "1011 xxxs 11ee eeee", &[Ea(ALL), A('x')]),
    ("cmpi cmp",      "bwl", "0000 1100 ssee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("cmpm cmp",      "bwl", "1011 xxx1 ss00 1yyy", &[Post('y'), Post('x')]),
    ("mulu",          "w",   "1100 xxx0 11ee eeee", &[Ea(DATA), D('x')]),
    ("muls",          "w",   "1100 xxx1 11ee eeee", &[Ea(DATA), D('x')]),
    ("divu",          "w",   "1000 xxx0 11ee eeee", &[Ea(DATA), D('x')]),
    ("divs",          "w",   "1000 xxx1 11ee eeee", &[Ea(DATA), D('x')]),
    ("negx",          "bwl", "0100 0000 ssee eeee", &[Ea(DATA_ALTERABLE)]),
    ("clr",           "bwl", "0100 0010 ssee eeee", &[Ea(DATA_ALTERABLE)]),
    ("neg",           "bwl", "0100 0100 ssee eeee", &[Ea(DATA_ALTERABLE)]),
    ("tst",           "bwl", "0100 1010 ssee eeee", &[Ea(DATA_ALTERABLE)]),
    ("ext",           "wl",  "0100 1000 1s00 0yyy", &[D('y')]),
    ("abcd",          "*b",  "1100 xxx1 0000 0yyy", &[D('y'), D('x')]),
    ("abcd",          "*b",  "1100 xxx1 0000 1yyy", &[Pre('y'), Pre('x')]),
    ("sbcd",          "*b",  "1000 xxx1 0000 0yyy", &[D('y'), D('x')]),
    ("sbcd",          "*b",  "1000 xxx1 0000 1yyy", &[Pre('y'), Pre('x')]),
    ("nbcd",          "*b",  "0100 1000 00ee eeee", &[Ea(DATA_ALTERABLE)]),

    // Logic
    ("and andi", "bwl", "1100 xxx0 ssee eeee", &[Ea(DATA), D('x')]),
    ("and andi", "bwl", "1100 xxx1 ssee eeee", &[D('x'), Ea(MEMORY_ALTERABLE)]),
    ("andi and", "bwl", "0000 0010 ssee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("andi and", "*b",  "0000 0010 0011 1100", &[Immediate, Named("ccr")]),
    ("andi and", "w",   "0000 0010 0111 1100", &[Immediate, Named("sr")]),
    ("or ori",   "bwl", "1000 xxx0 ssee eeee", &[Ea(DATA), D('x')]),
    ("or ori",   "bwl", "1000 xxx1 ssee eeee", &[D('x'), Ea(MEMORY_ALTERABLE)]),
    ("ori or",   "bwl", "0000 0000 ssee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("ori or",   "*b",  "0000 0000 0011 1100", &[Immediate, Named("ccr")]),
    ("ori or",   "w",   "0000 0000 0111 1100", &[Immediate, Named("sr")]),
    ("eor eori", "bwl", "1011 xxx1 ssee eeee", &[D('x'), Ea(DATA_ALTERABLE)]),
    ("eori eor", "bwl", "0000 1010 ssee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("eori eor", "*b",  "0000 1010 0011 1100", &[Immediate, Named("ccr")]),
    ("eori eor", "w",   "0000 1010 0111 1100", &[Immediate, Named("sr")]),
    ("not",      "bwl", "0100 0110 ssee eeee", &[Ea(DATA_ALTERABLE)]),

    // Shifts: by a number, by a register, of a word in memory, and by one.
    ("asr",  "bwl", "1110 nnn0 ss00 0yyy", &[Quick('n'), D('y')]),
    ("asr",  "bwl", "1110 xxx0 ss10 0yyy", &[D('x'), D('y')]),
    ("asr",  "w",   "1110 0000 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("asr",  "bwl", "1110 0010 ss00 0yyy", &[D('y')]),
    ("asl",  "bwl", "1110 nnn1 ss00 0yyy", &[Quick('n'), D('y')]),
    ("asl",  "bwl", "1110 xxx1 ss10 0yyy", &[D('x'), D('y')]),
    ("asl",  "w",   "1110 0001 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("asl",  "bwl", "1110 0011 ss00 0yyy", &[D('y')]),
    ("lsr",  "bwl", "1110 nnn0 ss00 1yyy", &[Quick('n'), D('y')]),
    ("lsr",  "bwl", "1110 xxx0 ss10 1yyy", &[D('x'), D('y')]),
    ("lsr",  "w",   "1110 0010 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("lsr",  "bwl", "1110 0010 ss00 1yyy", &[D('y')]),
    ("lsl",  "bwl", "1110 nnn1 ss00 1yyy", &[Quick('n'), D('y')]),
    ("lsl",  "bwl", "1110 xxx1 ss10 1yyy", &[D('x'), D('y')]),
    ("lsl",  "w",   "1110 0011 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("lsl",  "bwl", "1110 0011 ss00 1yyy", &[D('y')]),
    ("roxr", "bwl", "1110 nnn0 ss01 0yyy", &[Quick('n'), D('y')]),
    ("roxr", "bwl", "1110 xxx0 ss11 0yyy", &[D('x'), D('y')]),
    ("roxr", "w",   "1110 0100 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("roxr", "bwl", "1110 0010 ss01 0yyy", &[D('y')]),
    ("roxl", "bwl", "1110 nnn1 ss01 0yyy", &[Quick('n'), D('y')]),
    ("roxl", "bwl", "1110 xxx1 ss11 0yyy", &[D('x'), D('y')]),
    ("roxl", "w",   "1110 0101 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("roxl", "bwl", "1110 0011 ss01 0yyy", &[D('y')]),
    ("ror",  "bwl", "1110 nnn0 ss01 1yyy", &[Quick('n'), D('y')]),
    ("ror",  "bwl", "1110 xxx0 ss11 1yyy", &[D('x'), D('y')]),
    ("ror",  "w",   "1110 0110 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("ror",  "bwl", "1110 0010 ss01 1yyy", &[D('y')]),
    ("rol",  "bwl", "1110 nnn1 ss01 1yyy", &[Quick('n'), D('y')]),
    ("rol",  "bwl", "1110 xxx1 ss11 1yyy", &[D('x'), D('y')]),
    ("rol",  "w",   "1110 0111 11ee eeee", &[Ea(MEMORY_ALTERABLE)]),
    ("rol",  "bwl", "1110 0011 ss01 1yyy", &[D('y')]),

    // Single bits
    ("btst", "*b", "0000 xxx1 00ee eeee", &[D('x'), Ea(DATA)]),
    ("bchg", "*b", "0000 xxx1 01ee eeee", &[D('x'), Ea(DATA_ALTERABLE)]),
    ("bclr", "*b", "0000 xxx1 10ee eeee", &[D('x'), Ea(DATA_ALTERABLE)]),
    ("bset", "*b", "0000 xxx1 11ee eeee", &[D('x'), Ea(DATA_ALTERABLE)]),
    ("btst", "*b", "0000 1000 00ee eeee", &[Immediate, Ea(DATA & !IMMEDIATE)]),
    ("bchg", "*b", "0000 1000 01ee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("bclr", "*b", "0000 1000 10ee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("bset", "*b", "0000 1000 11ee eeee", &[Immediate, Ea(DATA_ALTERABLE)]),
    ("tas",  "*b", "0100 1010 11ee eeee", &[Ea(DATA_ALTERABLE)]),
    ("s*",   "*b", "0101 cccc 11ee eeee", &[Ea(DATA_ALTERABLE)]),

    // Flow
    ("b*",      "w",  "0110 cccc 0000 0000", &[Target]),
    ("b*",      "s",  "0110 cccc dddd dddd", &[Target]),
    ("db*",     "*w", "0101 cccc 1100 1yyy", &[D('y'), Target]),
    ("jsr",     "*l", "0100 1110 10ee eeee", &[Ea(CONTROL)]),
    ("jmp",     "*l", "0100 1110 11ee eeee", &[Ea(CONTROL)]),
    ("chk",     "w",  "0100 xxx1 10ee eeee", &[Ea(DATA), D('x')]),
    ("trap",    "*w", "0100 1110 0100 nnnn", &[Unsigned('n')]),
    ("illegal", "*w", "0100 1010 1111 1100", &[]),
    ("reset",   "*w", "0100 1110 0111 0000", &[]),
    ("nop",     "*w", "0100 1110 0111 0001", &[]),
    ("stop",    "*w", "0100 1110 0111 0010", &[Immediate]),
    ("rte",     "*w", "0100 1110 0111 0011", &[]),
    ("rts",     "*w", "0100 1110 0111 0101", &[]),
    ("trapv",   "*w", "0100 1110 0111 0110", &[]),
    ("rtr",     "*w", "0100 1110 0111 0111", &[]),
];

#[rustfmt::skip]
const M68010: &[Row] = &[
    ("move",  "*w",  "0100 0010 11ee eeee", &[Named("ccr"), Ea(DATA_ALTERABLE)]),
    ("rtd",   "*w",  "0100 1110 0111 0100", &[Immediate]),
    ("bkpt",  "*w",  "0100 1000 0100 1nnn", &[Unsigned('n')]),
    ("movec", "*l",  "0100 1110 0111 1010  rrrr kkkk kkkk kkkk", &[OneOf('k', CONTROL_REGISTERS), R('r')]),
    ("movec", "*l",  "0100 1110 0111 1011  rrrr kkkk kkkk kkkk", &[R('r'), OneOf('k', CONTROL_REGISTERS)]),
    ("moves", "bwl", "0000 1110 ssee eeee  rrrr 0000 0000 0000", &[Ea(MEMORY_ALTERABLE), R('r')]),
    ("moves", "bwl", "0000 1110 ssee eeee  rrrr 1000 0000 0000", &[R('r'), Ea(MEMORY_ALTERABLE)]),
];

#[rustfmt::skip]
const M68020: &[Row] = &[
    ("b*",       "l",   "0110 cccc 1111 1111", &[Target]),
    ("trap*",    "*w",  "0101 cccc 1111 1100", &[]),
    ("trap*",    "w",   "0101 cccc 1111 1010", &[Immediate]),
    ("trap*",    "l",   "0101 cccc 1111 1011", &[Immediate]),
    ("tst",      "bwl", "0100 1010 ssee eeee", &[Ea(ALL)]),
    ("cmpi cmp", "bwl", "0000 1100 ssee eeee", &[Immediate, Ea(PC_RELATIVE)]),
    ("chk",      "l",   "0100 xxx1 00ee eeee", &[Ea(DATA), D('x')]),
    ("extb",     "l",   "0100 1001 1100 0yyy", &[D('y')]),
    ("link",     "l",   "0100 1000 0000 1yyy", &[A('y'), Immediate]),
    ("pack",     "*w",  "1000 xxx1 0100 0yyy", &[D('y'), D('x'), Immediate]),
    ("pack",     "*w",  "1000 xxx1 0100 1yyy", &[Pre('y'), Pre('x'), Immediate]),
    ("unpk",     "*w",  "1000 xxx1 1000 0yyy", &[D('y'), D('x'), Immediate]),
    ("unpk",     "*w",  "1000 xxx1 1000 1yyy", &[Pre('y'), Pre('x'), Immediate]),
    ("callm",    "*b",  "0000 0110 11ee eeee", &[Immediate, Ea(CONTROL)]),
    ("rtm",      "*w",  "0000 0110 1100 rrrr", &[R('r')]),
    ("cmp2",     "bwl", "0000 0ss0 11ee eeee  rrrr 0000 0000 0000", &[Ea(CONTROL), R('r')]),
    ("chk2",     "bwl", "0000 0ss0 11ee eeee  rrrr 1000 0000 0000", &[Ea(CONTROL), R('r')]),

    ("mulu",       "l", "0100 1100 00ee eeee  0lll 0000 0000 0hhh", &[Ea(DATA), Twice('h', 'l')]),
    ("muls",       "l", "0100 1100 00ee eeee  0lll 1000 0000 0hhh", &[Ea(DATA), Twice('h', 'l')]),
    // Without a high half, the CPU does not look at its bits, and most assemblers clear them.
    ("mulu",       "l", "0100 1100 00ee eeee  0lll 0000 0000 0hhh", &[Ea(DATA), D('l')]),
    ("muls",       "l", "0100 1100 00ee eeee  0lll 1000 0000 0hhh", &[Ea(DATA), D('l')]),
    ("mulu",       "l", "0100 1100 00ee eeee  0lll 0100 0000 0hhh", &[Ea(DATA), Pair('h', 'l')]),
    ("muls",       "l", "0100 1100 00ee eeee  0lll 1100 0000 0hhh", &[Ea(DATA), Pair('h', 'l')]),
    ("divu divul", "l", "0100 1100 01ee eeee  0qqq 0000 0000 0rrr", &[Ea(DATA), Twice('r', 'q')]),
    ("divs divsl", "l", "0100 1100 01ee eeee  0qqq 1000 0000 0rrr", &[Ea(DATA), Twice('r', 'q')]),
    ("divu",       "l", "0100 1100 01ee eeee  0qqq 0100 0000 0rrr", &[Ea(DATA), Pair('r', 'q')]),
    ("divs",       "l", "0100 1100 01ee eeee  0qqq 1100 0000 0rrr", &[Ea(DATA), Pair('r', 'q')]),
    ("divul",      "l", "0100 1100 01ee eeee  0qqq 0000 0000 0rrr", &[Ea(DATA), Pair('r', 'q')]),
    ("divsl",      "l", "0100 1100 01ee eeee  0qqq 1000 0000 0rrr", &[Ea(DATA), Pair('r', 'q')]),

    ("bftst",  "*l", "1110 1000 11ee eeee  0000 oooo ooww wwww", &[Ea(DN | CONTROL), BitField]),
    ("bfextu", "*l", "1110 1001 11ee eeee  0xxx oooo ooww wwww", &[Ea(DN | CONTROL), BitField, D('x')]),
    ("bfchg",  "*l", "1110 1010 11ee eeee  0000 oooo ooww wwww", &[Ea(DN | CONTROL_ALTERABLE), BitField]),
    ("bfexts", "*l", "1110 1011 11ee eeee  0xxx oooo ooww wwww", &[Ea(DN | CONTROL), BitField, D('x')]),
    ("bfclr",  "*l", "1110 1100 11ee eeee  0000 oooo ooww wwww", &[Ea(DN | CONTROL_ALTERABLE), BitField]),
    ("bfffo",  "*l", "1110 1101 11ee eeee  0xxx oooo ooww wwww", &[Ea(DN | CONTROL), BitField, D('x')]),
    ("bfset",  "*l", "1110 1110 11ee eeee  0000 oooo ooww wwww", &[Ea(DN | CONTROL_ALTERABLE), BitField]),
    ("bfins",  "*l", "1110 1111 11ee eeee  0xxx oooo ooww wwww", &[D('x'), Ea(DN | CONTROL_ALTERABLE), BitField]),

    ("cas",  "-bwl", "0000 1ss0 11ee eeee  0000 000u uu00 0xxx", &[D('x'), D('u'), Ea(MEMORY_ALTERABLE)]),
    ("cas2", "--wl", "0000 1ss0 1111 1100  rrrr 000u uu00 0xxx  RRRR 000U UU00 0XXX",
        &[Pair('x', 'X'), Pair('u', 'U'), IndirectPair('r', 'R')]),
];

/// What start-up code has for the caches of a faster Amiga, behind a test for one.
#[rustfmt::skip]
const M68040: &[Row] = &[
    ("cinva",  "*w", "1111 0100 kk01 1000", &[OneOf('k', CACHES)]),
    ("cpusha", "*w", "1111 0100 kk11 1000", &[OneOf('k', CACHES)]),
];

#[rustfmt::skip]
const CONTROL_REGISTERS: &[(&str, u16)] = &[
    ("sfc", 0), ("dfc", 1), ("cacr", 2), ("tc", 3), ("itt0", 4), ("itt1", 5), ("dtt0", 6),
    ("dtt1", 7), ("buscr", 8), ("usp", 0x800), ("vbr", 0x801), ("caar", 0x802), ("msp", 0x803),
    ("isp", 0x804), ("mmusr", 0x805), ("urp", 0x806), ("srp", 0x807), ("pcr", 0x808),
];

const CACHES: &[(&str, u16)] = &[("nc", 0), ("dc", 1), ("ic", 2), ("bc", 3)];

/// By their value in the bits `c`, each with its spellings.
const CONDITIONS: [&str; 16] = [
    "t", "f", "hi", "ls", "cc hs", "cs lo", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt",
    "le",
];

pub static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let cpus = [Cpu::M68000, Cpu::M68010, Cpu::M68020, Cpu::M68040];
    let mut forms = Vec::new();
    for (rows, cpu) in [M68000, M68010, M68020, M68040].into_iter().zip(cpus) {
        for &(names, sizes, pattern, slots) in rows {
            let Some(stem) = names.strip_suffix('*') else {
                let names = names.split(' ').map(str::to_owned).collect();
                forms.push(Form::new(names, sizes, pattern, slots, cpu));
                continue;
            };
            for (number, condition) in CONDITIONS.into_iter().enumerate() {
                let spellings = match (stem, condition) {
                    ("b", "t") => "ra",
                    ("b", "f") => "sr",
                    ("db", "f") => "f ra",
                    _ => condition,
                };
                let names = spellings.split(' ').map(|end| format!("{stem}{end}")).collect();
                let pattern = pattern.replace("cccc", &format!("{number:04b}"));
                forms.push(Form::new(names, sizes, &pattern, slots, cpu));
            }
        }
    }
    forms
});

static BY_NAME: LazyLock<HashMap<&str, Vec<&Form>>> = LazyLock::new(|| {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for form in &*FORMS {
        form.names.iter().for_each(|name| by_name.entry(name.as_str()).or_default().push(form));
    }
    // `addi #1,d0` is no `add`, though `addi (a0),d0` is.
    by_name.iter_mut().for_each(|(name, forms)| forms.sort_by_key(|form| form.names[0] != *name));
    by_name
});

/// What a mnemonic in lower case can mean, the likeliest first.
pub fn forms_named(name: &str) -> &'static [&'static Form] {
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

pub fn mnemonics<'a>() -> impl Iterator<Item = &'a str> {
    FORMS.iter().flat_map(|form| &form.names).map(String::as_str)
}
