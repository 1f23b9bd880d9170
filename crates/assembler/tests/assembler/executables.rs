//! Sections, relocations, symbols and line numbers.

use rasterbox_assembler::Options;

use super::hunks::{self, BSS, CODE, DATA, Hunk};
use super::{assemble_files, assembled};

fn hunks_of(source: &str) -> Vec<Hunk> {
    hunks::read(&assembled(source).executable())
}

#[test]
fn every_instruction_gives_the_hunks_that_vasm_gave() {
    let ours = assembled(include_str!("../samples/every-instruction.s")).stripped_executable();
    assert_eq!(hunks::read(&ours), hunks::read(include_bytes!("../samples/every-instruction.exe")));
}

#[test]
fn sections_merge_in_the_order_of_their_first_mention() {
    let hunks = hunks_of(
        " section a,code\n nop\n section b,data_c\n dc.b 1\n section empty,data\n section a,code\n \
         rts\n section c,bss,fast\n ds.b 5\n section named,data\nend_of_all:",
    );
    let shapes: Vec<_> = hunks.iter().map(|hunk| (hunk.kind, hunk.memory, hunk.size)).collect();
    assert_eq!(shapes, [(CODE, 0, 4), (DATA, 1, 4), (BSS, 2, 8), (DATA, 0, 0)]);
    assert_eq!(hunks[0].bytes, [0x4e, 0x71, 0x4e, 0x75]);
}

#[test]
fn code_that_lacks_a_word_ends_in_a_nop() {
    assert_eq!(hunks_of(" rts")[0].bytes, [0x4e, 0x75, 0x4e, 0x71]);
    assert_eq!(hunks_of(" rts\n dc.b 7")[0].bytes, [0x4e, 0x75, 7, 0]);
    assert_eq!(hunks_of(" data\n dc.w 7")[0].bytes, [0, 7, 0, 0]);
}

#[test]
fn addresses_are_relocated_and_distances_are_not() {
    let source = "start: move.l #list+2,last\n dc.l last-list,start\n data_c\nlist: dc.l 0\nlast:";
    let code = &hunks_of(source)[0];
    assert_eq!(hex::encode(&code.bytes), "23fc000000020000000400000004000000004e71");
    assert_eq!(code.relocations, [(2, 1), (6, 1), (14, 0)]);
}

#[test]
fn no_block_has_more_relocations_than_amigados_counts() {
    let executable = assembled("here: dcb.l 70000,here").stripped_executable();
    assert_eq!(hunks::read(&executable)[0].relocations.len(), 70_000);
    let first_block = 4 * (6 + 2 + 70_000);
    assert_eq!(executable[first_block..][..8], [0, 0, 3, 0xec, 0, 0, 0xff, 0xff]);
}

#[test]
fn an_executable_has_symbols_and_the_lines_that_called_macros() {
    let main = " include lib.i\nstart: nop\n.again: twice\n";
    let library = "twice: macro\n nop\n nop\n endm\nback: rts";
    let program = assemble_files(&[("x.s", main), ("lib.i", library)], &Options::default());
    let code = &hunks::read(&program.unwrap().executable_from("home".as_ref()))[0];
    let symbols = [("back", 0), ("start", 2), ("start.again", 4)];
    assert_eq!(code.symbols, symbols.map(|(name, offset)| (name.to_owned(), offset)));
    let path = |name| format!("home{}{name}", std::path::MAIN_SEPARATOR);
    assert_eq!(code.lines, [(path("lib.i"), 5, 0), (path("x.s"), 2, 2), (path("x.s"), 3, 4)]);
}

#[test]
fn linking_gives_the_sections_their_addresses() {
    let linked = assembled(" jmp there\n data\nthere: dc.l there").link(0x1000);
    assert_eq!(hex::encode(&linked.bytes), "4ef90000100600001006");
    assert_eq!(linked.label("there"), Some(0x1006));
}
