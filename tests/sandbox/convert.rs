//! `rasterbox convert`.

use drivers::chunky::palette::join;
use picture::Picture;

use crate::common::Sandbox;
use crate::sandbox::pictures::{ilbm, pattern};

#[test]
fn a_png_keeps_pixels_and_palette_unless_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("in.dat", ilbm(&pattern(21, 4, 16), 4, 0, &[]));
    sandbox.succeed(&["convert", "in.dat", "-o", "same.PNG"]);
    assert_eq!(Picture::decode(&sandbox.read("same.PNG")), Ok(pattern(21, 4, 16)));

    sandbox.succeed(&["convert", "in.dat", "-o", "less.png", "--size", "9x5", "--colors", "4"]);
    let less = Picture::decode(&sandbox.read("less.png")).unwrap();
    assert_eq!((less.width(), less.height(), less.indexed().unwrap().palette.len()), (9, 5, 4));
}

/// A copper list that includes both files must show the picture.
#[test]
fn bitplanes_and_palette_assemble_into_the_picture() {
    for (machine, planes, layout) in
        [("ocs", 5, None), ("ocs", 3, Some("--interleaved")), ("aga", 7, None)]
    {
        let sandbox = Sandbox::new();
        let picture = pattern(315, 8, 1 << planes);
        sandbox.write("in.png", picture.to_png());
        let convert: Vec<_> =
            ["convert", "in.png", "-o", "logo.bpl"].into_iter().chain(layout).collect();
        assert!(
            sandbox.succeed(&convert).stdout.contains(&format!("for {machine}: {planes} plane"))
        );
        assert_eq!(sandbox.read("logo.bpl").len(), 40 * 8 * planes);

        let (step, modulo) = if layout.is_some() { (40, 40 * (planes - 1)) } else { (320, 0) };
        let source = format!(
            " dc.w DIWSTRT,$2c81,DIWSTOP,$2cc1,DDFSTRT,$38,DDFSTOP,$d0,BPLCON0,${planes}200\n \
             dc.w BPL1MOD,{modulo},BPL2MOD,{modulo}\n \
             rept {planes}\n dc.w BPL1PTH+4*REPTN,0,BPL1PTL+4*REPTN,logo+{step}*REPTN\n endr\n \
             include \"logo.palette.s\"\n dc.w $ffff,$fffe\nlogo: incbin \"logo.bpl\"\n"
        );
        sandbox.write("show.s", source);
        sandbox.succeed(&["render", "show.s", "--machine", machine, "--raw", "-o", "out.png"]);
        let frame = sandbox.picture("out.png");
        for (at, color) in picture.to_rgb().into_iter().enumerate() {
            assert_eq!(
                frame.pixel(32 + at % 315 * 2, 16 + at / 315),
                join(color),
                "{machine} {at}"
            );
        }
    }
}

#[test]
fn wrong_calls_and_bad_files_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.png", pattern(2, 2, 2).to_png());
    sandbox.write("text.png", "hello");
    let refuse = |more: &[&str], status, phrase| {
        sandbox.refuse(&[&["convert", "in.png", "-o"], more].concat(), status, &[phrase]);
    };
    refuse(&["out.tga"], 2, ".png or .bpl");
    refuse(&["in.png"], 2, "also an input");
    refuse(&["out.png", "--interleaved"], 2, "for bitplanes");
    refuse(&["out.png", "--size", "20000x1"], 2, "16384");
    refuse(&["out.bpl", "--machine", "ocs", "--colors", "64"], 2, "from 1 to 32");
    refuse(&["out.bpl", "--palette", "nowhere/out.s"], 1, "cannot write");
    sandbox.refuse(&["convert", "text.png", "-o", "out.png"], 1, &["text.png: not a PNG"]);
    assert_eq!(sandbox.names(), ["in.png", "text.png"]);
}
