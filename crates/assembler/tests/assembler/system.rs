//! The includes that stand in for those of the Amiga's development kit.

use rasterbox_assembler::Options;

use super::{assemble_files, assert_bytes, assert_refused};

/// The numbers are those that programs without includes write out.
#[test]
fn the_usual_names_have_their_values() {
    let includes = ["exec/exec_lib.i", "graphics/gfxbase.i", "hardware/cia.i", "dos/dosextens.i"];
    let includes = includes.map(|name| format!(" include \"{name}\"\n")).concat();
    for (name, value) in [
        ("_LVOForbid", -132_i16),
        ("_LVOAllocMem", -198),
        ("_LVOOldOpenLibrary", -408),
        ("_LVOOpenLibrary", -552),
        ("_LVOCacheControl", -648),
        ("_LVOLoadView", -222),
        ("_LVOWaitTOF", -270),
        ("_LVODelay", -198),
        ("_LVOUDivMod32", -156),
        ("_LVOReadEClock", -60),
        ("gb_ActiView", 34),
        ("gb_copinit", 38),
        ("gb_ChipRevBits0", 236),
        ("AttnFlags", 296),
        ("VBlankFrequency", 530),
        ("pr_CLI", 172),
        ("MEMF_CHIP", 2),
        ("ciaicr", 0xd00),
        ("CIAB_GAMEPORT0", 6),
    ] {
        assert_bytes(&format!("{includes} dc.w {name}"), &format!("{value:04x}"));
    }
}

#[test]
fn the_kit_s_macros_call_libraries_and_lay_out_structures() {
    assert_bytes(" include exec/exec_lib.i\n CALLEXEC Forbid", "2c78 0004 4eae ff7c");
    let structure = " STRUCTURE S,0\n APTR s_next\n UWORD s_x\n STRUCT s_name,10\n LABEL s_SIZEOF";
    assert_bytes(&format!(" include exec/types.i\n{structure}\n dc.b s_x,s_SIZEOF"), "04 10");
}

#[test]
fn a_source_s_own_files_and_names_win() {
    let files =
        [("x.s", " include exec/memory.i\n dc.b MEMF_CHIP"), ("exec/memory.i", "MEMF_CHIP=9")];
    assert_eq!(assemble_files(&files, &Options::default()).unwrap().link(0).bytes, [9]);
    assert_bytes(" include exec/exec_lib.i\n dc.b _LVOForbid\n_LVOForbid = 5", "05");
    assert_refused(" dc.w gb_copinit", "`gb_copinit` is not defined");
}
