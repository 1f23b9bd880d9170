//! Taking the display, and giving it back.

use bus::Bus as _;
use guest::{Computer, Status};

use crate::common::*;

const GREY: u32 = 0x444444;
/// Blue, and red from row 100 on.
const LIST: &str = "
 section chip,data_c
list: dc.w $180,$00f,$8007,$fffe,$180,$f00,$ffff,$fffe
 section code,code";

fn colours(computer: &rasterbox_amiga_computer::AmigaComputer) -> [u32; 2] {
    [50, 200].map(|row| computer.chips().frame().pixel(300, row))
}

#[test]
fn the_last_picture_stays_when_a_program_gives_the_display_back() {
    let source = format!(
        " open graphics
 move.l gb_ActiView(a6),a4
 sub.l a1,a1
 call LoadView
 call WaitTOF
 move.l #list,$dff080
 rept 5
 call WaitTOF
 endr
middle: cmp.b #$60,$dff006
 bne.s middle
 move.w #$7fff,$dff096
 call WaitTOF
 call WaitTOF
 move.l gb_copinit(a6),$dff080
 move.w #$83f0,$dff096
 move.l a4,a1
 call LoadView
 rept 3
 call WaitTOF
 endr
 moveq #0,d0{LIST}"
    );
    let mut computer = load(&executable(&source), A500);
    run_frames(&mut computer, 11);
    assert_eq!((computer.status(), colours(&computer)), (&Status::Running, [GREY; 2]));
    run_frames(&mut computer, 4);
    assert_eq!((computer.status(), colours(&computer)), (&Status::Ended(0), [0x0000ff, 0xff0000]));
    assert_eq!(computer.take_warnings(), [""; 0]);
}

#[test]
fn a_list_can_be_shown_through_the_library_s_base_however_that_is_reached() {
    for reach in [" open graphics", " move.l 156(a6),a6", " move.l (a6),a6\n move.l (a6),a6"] {
        let source = format!("{reach}\n move.l #list,gb_LOFlist(a6)\nstay: bra stay{LIST}");
        let mut computer = load(&executable(&source), A1200);
        run_frames(&mut computer, 2);
        assert_eq!(colours(&computer), [0x0000ff, 0xff0000], "{reach}");
    }
}

#[test]
fn what_the_cpu_sets_stays_while_the_system_s_list_runs() {
    let mut computer = load(&executable(" move.w #$0f0,$dff180\nstay: bra stay"), A500);
    run_frames(&mut computer, 3);
    assert_eq!(colours(&computer), [0x00ff00; 2]);
}

#[test]
fn text_is_drawn_with_the_glyphs_that_a_program_can_read() {
    let source = r#"
 open graphics
 lea bitmap(pc),a0
 moveq #1,d0
 moveq #32,d1
 moveq #8,d2
 call InitBitMap
 move.l #buffer,bitmap+bm_Planes
 lea port(pc),a1
 call InitRastPort
 move.l #bitmap,port+rp_BitMap
 moveq #8,d0
 moveq #6,d1
 call Move
 text a0,"H!"
 moveq #2,d0
 call Text
 move.l gb_DefaultFont(a6),a1
 note tf_CharData(a1)
 rts
bitmap: ds.b bm_SIZEOF
port: ds.b rp_SIZEOF"#;
    let computer = run(source, A500);
    let glyphs = bytes(&computer, notes(&computer)[0] as u32, 8 * 192);
    let wanted: Vec<u8> = glyphs.chunks(192).flat_map(|row| [0, row[40], row[1], 0]).collect();
    assert_eq!(bytes(&computer, label(&computer, "buffer"), 32), wanted);
    assert_eq!([wanted[1], wanted[13]], [0b1100_1100, 0b1111_1100], "an H has a bar");
}

#[test]
fn an_interleaved_bitmap_for_aga_suits_the_widest_fetches() {
    let source = "
 open graphics
 move.l #336,d0
 moveq #10,d1
 moveq #3,d2
 moveq #6,d3
 call AllocBitMap
 move.l d0,a0
 moveq #0,d0
 move.w bm_BytesPerRow(a0),d0
 note
 move.l bm_Planes+4(a0),d0
 sub.l bm_Planes(a0),d0
 note
 moveq #7,d0
 and.l bm_Planes(a0),d0
 note";
    assert_eq!(notes(&run(source, A1200)), [3 * 48, 48, 0]);
}

#[test]
fn only_a_screen_too_small_to_draw_on_opens() {
    let opening = |height| {
        let source = format!(
            " open intuition\n lea new(pc),a0\n call OpenScreen\n note\n rts\n\
             new: dc.w 0,0,320,{height},1"
        );
        run(&source, A1200)
    };
    assert_ne!(notes(&opening(2)), [0]);
    assert_has(cause(&opening(256)), "OpenScreen of intuition.library");
}

#[test]
fn start_up_code_may_save_and_darken_the_workbench_s_colour() {
    let source = " open graphics\n moveq #0,d0\n call GetRGB4\n note d0\n lea buffer,a1\n \
                  moveq #1,d0\n call LoadRGB4\n note #7";
    assert_eq!(notes_of(source), [0, 7]);
}
