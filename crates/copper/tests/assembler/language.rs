//! The language. Where a test does not say otherwise, vasm 2 gives the same bytes.

use std::fs;
use std::path::Path;

use rasterbox_copper::{Disk, assemble};

use super::{assembled, assert_bytes};

#[test]
fn samples_give_their_words() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = paths.filter(|path| path.extension().unwrap() == "s").collect();
    assert_eq!(sources.len(), 16);
    for source in sources {
        let assembly = assemble(&source, &mut Disk).unwrap();
        assert_bytes(&assembly, &fs::read_to_string(source.with_extension("hex")).unwrap());
        let warning = match source.file_stem().unwrap().to_str().unwrap() {
            "address-in-a-word" => Some("only its low word is kept"),
            "number-too-long" => Some("only its low 32 bits are kept"),
            "label-between-bytes" => Some("68000 instruction"),
            _ => None,
        };
        let warnings = assembly.warnings();
        assert_eq!(warnings.len(), warning.iter().len(), "{warnings:?}");
        assert!(warning.is_none_or(|phrase| warnings[0].message.contains(phrase)), "{warnings:?}");
    }
}

/// A test for each source, whose lines are listed, and its bytes.
macro_rules! cases {
    ($($name:ident: [$($line:literal),* $(,)?] => $bytes:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_bytes(&assembled(&[$($line),*].join("\n")), $bytes);
        }
    )*};
}

cases! {
    shifts_and_bit_operators_bind_before_arithmetic: [
        " dc.w $2c<<8+$81,1+2&2,2*1|4,1|2^3,6^3&1,1!4,5~1,-1>>1&$ff",
    ] => "2c81 0003 000a 0001 0007 0005 0004 00ff";
    comparisons_give_all_ones: [
        " dc.w 1=1,1<2,1<>1,1!=2,2>=3,1+1==2,1<2=-1,!0,!5,1&&2,0||0",
    ] => "ffff ffff 0000 ffff 0000 ffff ffff ffff 0000 ffff 0000";
    arithmetic_is_signed_and_32_bits_wide: [
        " dc.l -7/2,7//4,7%4,$80000000>>4,$ffffffff/2,~0",
    ] => "fffffffd 00000003 00000003 f8000000 00000000 ffffffff";
    numbers_and_characters: [
        " dc.w $Ff,%101,@17,019,'a',\"ab\"", " dc.l 'FORM'",
    ] => "00ff 0005 000f 0013 0061 6162 464f 524d";
    strings_keep_blanks_commas_and_semicolons: [
        " dc.b \"a, b;\",'it''s',\"a\"+1,0",
    ] => "612c 2062 3b69 7427 7362 00";
    a_star_is_the_address_of_its_item: [
        "a: dc.w *,*-a,**2 * a comment", "* another", "b=*", " dc.w b",
    ] => "0000 0002 0008 0006";
    names_may_be_used_before_their_definition: [
        " dc.w a,tail", "a=b+1", "b=c*2", "c=tail", " ds.b n", "tail", "n=2",
    ] => "000d 0006 0000";
    blocks: [
        " ds.b 2", " ds.w 1", " dcb.w 2,$123", " blk.l 1,-2", " dcb.b 2", " dc 5",
    ] => "0000 0000 0123 0123 ffff fffe 0000 0005";
    local_labels_belong_to_the_last_global_one: [
        "a:", ".x dc.w .x,1$", "1$ dc.w 0", "b", ".x dc.w .x", "n=1", " dc.w .x,a\\.x",
    ] => "0000 0004 0000 0006 0006 0000";
    structure_offsets: [
        " rsreset", "a rs.w 2", "b rs.l 1", "c rs.b 1", " rseven", "d rs 0", " rsset 20",
        "e rs.w 1", " clrso", "f so.l 1", "g so.w 1", " dc.w a,b,c,d,e,f,g",
    ] => "0000 0004 0008 000a 0014 0000 0004";
    an_offset_section_gives_no_bytes: [
        " offset 8", "a ds.w 1", "b ds.l 1", " data", " dc.w a,b",
    ] => "0008 000a";
    repeats_nest: [
        " rept 2", " rept REPTN+1", " dc.b REPTN", " endr", " dc.b $10+REPTN", " endr", " rept 0",
        " dc.b 9", " endr", " dc.b REPTN",
    ] => "0010 0001 11ff";
    macro_arguments: [
        "m macro", " dc.\\0 NARG,\\#", " dc.b \"\\1|\\2\",\\?1", " endm", " m <a, b>,c",
        " m.b (1,2)", " m ; none",
    ] => "0002 0002 612c 2062 7c63 0401 0128 312c 3229 7c05 0000 0000 7c00";
    each_macro_call_has_its_own_labels: [
        "m macro", "l\\@ dc.w l\\@", " endm", " m", " m",
    ] => "0000 0002";
    a_macro_walks_its_arguments: [
        "m macro", " rept NARG", " dc.b \\+", " endr", " endm", " m 5,6,7",
    ] => "0506 07";
    a_macro_makes_names_from_numbers: [
        "m macro", "v\\<n> = n*2", " endm", "n set 3", " m", " dc.w v3",
    ] => "0006";
    mexit_ends_a_recursion: [
        "m macro", " ifeq \\1", " mexit", " endc", " dc.b \\1", " m (\\1-1)", " endm", " m 3",
        " dc.b 9",
    ] => "0302 0109";
    conditions_on_values: [
        " ifgt 1", " dc.b 1", " endc", " ifge -1", " dc.b 2", " elseif", " dc.b 3", " endc",
        " iflt 0", " dc.b 4", " endc", " ifle 0", " dc.b 5", " endif", " if 0", " elif 0",
        " dc.b 6", " elif 1", " dc.b 7", " else", " dc.b 8", " endc", " iif 1 dc.b 9",
        " iif 0 dc.b 10",
    ] => "0103 0507 09";
    conditions_on_text: [
        "m macro", " ifc '\\1','x'", " dc.b 1", " endc", " ifnc \"\\2\",\"\"", " dc.b 2", " endc",
        " ifb \\2", " dc.b 3", " endc", " ifnb \\1", " dc.b 4", " endc", " endm", " m x", " m y,z",
        " ifmacrod m", " dc.b 5", " endc",
    ] => "0103 0402 0405";
    ifd_does_not_look_ahead: [
        " ifnd a", "a=1", " dc.b 1", " endc", " ifd a", " dc.b 2", " endc", " ifnd COLOR00",
        "COLOR00=3", " endc", " dc.b COLOR00",
    ] => "0102 03";
    a_false_branch_is_not_read: [
        " if 0", " nonsense ((", " if undefined", " else", " dc.b 1", " endc", " endc", " dc.b 2",
    ] => "02";
    remarks_and_the_end: [
        " rem", " dc.b 1 ((", " erem", " dc.b 2", " end", " dc.b 3",
    ] => "02";
    alignment: [
        " data", " dc.b 1", " even", " dc.b 2", " cnop 0,8", " dc.b 3", " cnop 2,4", " dc.b 4",
        " align 2", " dc.b 5", " rorg 20", " dc.b 6",
    ] => "0100 0200 0000 0000 0300 0000 0000 0400 0500 0000 06";
    org_moves_the_labels: [
        " org $100", "a dc.w a", " org $106", " dc.w *",
    ] => "0100 0000 0000 0106";
    distances: [
        "a dr.w b,a", "b",
    ] => "0004 fffe";
    harmless_directives: [
        " opt o+", " machine 68020", " idnt x", " xdef a", "ptr equr a0", " nolist", " ttl x",
        "a:: dc.w 1",
    ] => "0001";
}

// What AsmOne, Seka or a linker would do, or what only this assembler offers.
cases! {
    names_and_macros_in_any_letter_case: [
        "Put macro", " dc.w \\1", " endm", "Top = 1", " PUT top", " put TOP",
    ] => "0001 0001";
    names_that_differ_only_in_case_stay_apart: [
        "a=1", "A=2", " dc.b a,A",
    ] => "0102";
    registers_are_predefined: [
        " dc.w COLOR00,color+2,BPL2PTH,bplpt,cop1lc,aud1+ac_per,DMAF_SETCLR!DMAF_COPPER",
    ] => "0180 0182 00e4 00e0 0080 00b6 8080";
    own_definitions_win: [
        " dc.w COLOR00,color00,color", "COLOR00 = 1", "Color = 2",
    ] => "0001 0001 0002";
    an_included_name_is_not_shadowed_by_another_case: [
        " include hardware/custom.i", "Color = 2", " dc.w color,Color",
    ] => "0180 0002";
    sections_follow_each_other_and_can_be_reopened: [
        " section a,data", " dc.w x", " section b,data", "x dc.w 2", " section a,data", " dc.b 3",
    ] => "0004 0300 0002";
    operations_in_the_first_column: [
        "dc.w 1", "rept 2", "dc.b 2", "endr", "  n = 3", " dc.w ( n + 1 ) , 0x10",
    ] => "0001 0202 0004 0010";
}
