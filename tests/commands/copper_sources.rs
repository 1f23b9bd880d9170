//! Copper sources as scenes, and `rasterbox copper`.

use super::words;
use crate::common::{Sandbox, write_picture};

const RED: u32 = 0xff0000;
const BLUE: u32 = 0x0000ff;

/// A program with a two-plane display whose pointers its code would fill in.
const PROGRAM: &str = "
        lea     planes(pc),a0
        rts
list:   dc.w    DIWSTRT,$2c81,DIWSTOP,$2ec1,DDFSTRT,$38,DDFSTOP,$d0,BPLCON0,$2200
planes: dc.w    BPL1PTH,0,BPL1PTL,0,BPL2PTH,0,BPL2PTL,0
pens:   dc.w    COLOR00,0,COLOR01,$f00,COLOR02,$00f,COLOR03,$fff
sprite: dc.w    SPR0PTH,0,SPR0PTL,0,SPR1PTH,0,SPR1PTL,0
        dc.w    COLOR17,$0f0
        dc.l    -2
image:  dcb.b   40,$ff
        dcb.b   80,0
        dcb.b   40,$ff
dot:    dc.w    $2c48,$2d00,$ffff,0,0,0
";

fn program_with(pointers: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("demo.s", PROGRAM);
    sandbox.write("demo.toml", format!("[program]\ncopper = 'demo.s'\n[pointers]\n{pointers}"));
    sandbox
}

#[test]
fn a_source_runs_from_its_first_byte_or_its_entry() {
    let sandbox = Sandbox::new();
    sandbox.write("Two Lists.ASM", " dc.w color,$f00,-1,-2\nother dc.w color,$00f,-1,-2");
    assert_eq!(sandbox.render_raw("Two Lists.ASM", 0).pixel(100, 100), RED);
    sandbox.succeed(&["render", "Two Lists.ASM", "--entry", "other", "--raw", "-o", "x.png"]);
    assert_eq!(sandbox.picture("x.png").pixel(100, 100), BLUE);
    sandbox.write("x.toml", "[program]\ncopper = 'Two Lists.ASM'\nentry = 'other'");
    assert_eq!(sandbox.render_raw("x.toml", 0).pixel(100, 100), BLUE);
    let misspelt = ["render", "Two Lists.ASM", "--entry", "ohter", "-o", "y.png"];
    sandbox.refuse(&misspelt, 2, &["did you mean `other`"]);
}

#[test]
fn an_unlinked_program_with_two_lists_asks_for_the_entry() {
    let sandbox = Sandbox::new();
    sandbox.write("x.s", format!(" xref play\n jsr play\n{PROGRAM}second: dc.w $180,0,-1,-2"));
    sandbox.refuse(&words("render x.s -o x.png"), 1, &["--entry", "list, second"]);
    let ran = sandbox.succeed(&words("render x.s --entry list -o x.png"));
    assert_eq!(ran.stderr.matches("68000").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_scene_points_planes_and_sprites_at_labels() {
    let picture = program_with("planes = 'image'\nsprite = 'dot'").render_raw("demo.toml", 1);
    assert_eq!([picture.pixel(300, 16), picture.pixel(300, 17)], [RED, BLUE]);
    assert_eq!(picture.pixel(70, 16), 0x00ff00);
    let picture = program_with("planes = { to = 'image', step = 0 }").render_raw("demo.toml", 1);
    assert_eq!([picture.pixel(300, 16), picture.pixel(300, 17)], [0xffffff, 0]);
}

#[test]
fn a_scene_points_planes_at_a_picture_and_takes_its_palette() {
    let sandbox = program_with("planes = { to = 'flag.png', palette = 'pens' }");
    let colours = [0x112233, 0x884400, 0x00aa55, 0xffee00];
    let mut flag = bus::Frame::new(320, 2);
    for (index, pixel) in flag.pixels_mut().iter_mut().enumerate() {
        *pixel = colours[index / 160];
    }
    write_picture(&sandbox.path("flag.png"), &flag);
    let picture = sandbox.render_raw("demo.toml", 1);
    let corners = [(100, 16), (600, 16), (100, 17), (600, 17)];
    assert_eq!(corners.map(|(x, y)| picture.pixel(x, y)), colours);
}

#[test]
fn wrong_pointers_are_refused_at_their_line() {
    for (pointers, phrase) in [
        ("plaens = 'image'", "did you mean `planes`"),
        ("planes = 'imgae'", "did you mean `image`"),
        ("pens = 'image'", "not at a MOVE to a pointer"),
        ("planes = 'gone.png'", "gone.png"),
        ("planes = { to = 'image', stpe = 2 }", "`step`"),
    ] {
        program_with(pointers).refuse(
            &words("render demo.toml -o x.png"),
            1,
            &["demo.toml:4", phrase],
        );
    }
}

#[test]
fn asm_and_disasm_undo_each_other() {
    let sandbox = Sandbox::new();
    sandbox.write("a.s", " dc.w $2c<<8+7,-2,$180,1 + 2\n dc.l -2");
    assert!(sandbox.succeed(&words("copper asm a.s -o a.bin")).stderr.contains("a.s:1: a blank"));
    assert_eq!(sandbox.read("a.bin"), [0x2c, 7, 0xff, 0xfe, 1, 0x80, 0, 1, 0xff, 0xff, 0xff, 0xfe]);
    let listing = sandbox.succeed(&words("copper disasm a.bin")).stdout;
    assert!(listing.contains("COLOR00,$0001"), "{listing}");
    sandbox.write("b.s", listing);
    sandbox.succeed(&words("copper asm b.s -o b.bin"));
    assert_eq!(sandbox.read("b.bin"), sandbox.read("a.bin"));
}

#[test]
fn a_failed_asm_writes_nothing_and_never_replaces_its_source() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.s", "; the sky\n dc.w COLOUR00,0");
    sandbox.refuse(
        &words("copper asm bad.s -o x.bin"),
        1,
        &["bad.s:2", "; the sky", " dc.w COLOUR00,0"],
    );
    sandbox.write("good.s", " dc.l -2");
    sandbox.refuse(&words("copper asm good.s -o good.s"), 2, &["also an input"]);
    assert_eq!(sandbox.names(), ["bad.s", "good.s"]);
}

#[test]
fn a_source_too_large_for_ocs_runs_on_aga() {
    let sandbox = Sandbox::new();
    sandbox.write("x.s", " dc.w color,$f00,-1,-2\n ds.b 600000");
    assert_eq!(sandbox.render_raw("x.s", 0).pixel(100, 100), RED);
    sandbox.refuse(&words("render x.s --machine ocs -o x.png"), 1, &["600008", "524288"]);
}
