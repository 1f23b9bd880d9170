//! A picture as a scene.

use bus::{Frame, Model};
use drivers::chunky::palette::join;
use picture::Picture;
use scene::Request;

use crate::common::{self, Sandbox};

/// An uncompressed ILBM with an Amiga display `mode`, and further `chunks`.
pub fn ilbm(picture: &Picture, planes: u8, mode: u32, chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let indexed = picture.indexed().unwrap();
    let mut header = [indexed.width as u16, indexed.height as u16].map(u16::to_be_bytes).concat();
    header.extend([0, 0, 0, 0, planes, 0, 0, 0x80, 0, 0, 1, 1, 0, 0, 0, 0]);
    let (mode, body) = (mode.to_be_bytes(), indexed.to_bitplanes(planes.into(), true));
    let own = [("BMHD", &header[..]), ("CAMG", &mode), ("CMAP", indexed.palette.as_flattened())];
    let mut file = b"FORM\0\0\0\0ILBM".to_vec();
    for (id, data) in own.iter().chain(chunks).chain([&("BODY", &body[..])]) {
        file.extend([id.as_bytes(), &(data.len() as u32).to_be_bytes(), data].concat());
    }
    file
}

/// Every one of `colors` colours, each of 12 bits.
pub fn pattern(width: usize, height: usize, colors: usize) -> Picture {
    let indices = (0..width * height).map(|at| ((at % width * 7 + at / width * 3) % colors) as u8);
    let palette = (0..colors).map(|n| [n % 16, n / 16, n * 5 % 16].map(|part| part as u8 * 17));
    Picture::from_indices(width, height, indices.collect(), palette.collect())
}

fn show(file: &[u8], model: Model, frame: u32, settings: &[(&str, &str)]) -> Frame {
    let sandbox = Sandbox::new();
    let request = Request::new(sandbox.write("picture.IFF", file)).on(model);
    let request = settings.iter().fold(request, |request, (name, value)| request.set(name, value));
    common::frame_of(&common::load(&request), frame)
}

/// The file's pixels must be in the middle of frame 0, `columns` raw columns each, and equal in
/// the bits of `mask`.
#[track_caller]
fn shows_exactly(file: &[u8], model: Model, columns: usize, mask: u32) {
    let (picture, frame) = (Picture::decode(file).unwrap(), show(file, model, 0, &[]));
    let (left, top, rows) = match model {
        Model::Vga => ((320 - picture.width()) / 2, (200 - picture.height()) / 2 * 2, 2),
        _ => (
            32 + (640 / columns - picture.width()) / 2 * columns,
            16 + (256 - picture.height()) / 2,
            1,
        ),
    };
    for (at, color) in picture.to_rgb().into_iter().enumerate() {
        let (x, y) = (at % picture.width(), at / picture.width());
        let shown = frame.pixel(left + x * columns, top + y * rows);
        assert_eq!(shown & mask, join(color) & mask, "{model}: {x}, {y}");
    }
}

#[test]
fn a_picture_that_fits_is_shown_pixel_for_pixel() {
    shows_exactly(&pattern(320, 200, 256).to_png(), Model::Vga, 1, 0xfcfcfc);
    shows_exactly(&pattern(320, 256, 256).to_png(), Model::Aga, 2, 0xffffff);
    shows_exactly(&pattern(320, 256, 32).to_png(), Model::Ocs, 2, 0xffffff);
    shows_exactly(&pattern(33, 7, 2).to_png(), Model::Ocs, 2, 0xffffff);
}

#[test]
fn high_resolution_half_brite_and_ham_are_shown_in_their_own_modes() {
    shows_exactly(&ilbm(&pattern(640, 256, 16), 4, 0x8000, &[]), Model::Ocs, 1, 0xffffff);
    shows_exactly(&ilbm(&pattern(640, 200, 256), 8, 0x8000, &[]), Model::Aga, 1, 0xffffff);
    shows_exactly(&ilbm(&pattern(100, 20, 64), 6, 0x80, &[]), Model::Ocs, 2, 0xf0f0f0);
    shows_exactly(&ilbm(&pattern(100, 20, 64), 6, 0x800, &[]), Model::Ocs, 2, 0xffffff);
    shows_exactly(&ilbm(&pattern(100, 20, 64), 6, 0x800, &[]), Model::Aga, 2, 0xf0f0f0);
    shows_exactly(&ilbm(&pattern(100, 20, 256), 8, 0x800, &[]), Model::Aga, 2, 0xfcfcfc);
}

#[test]
fn colours_cycle_at_the_same_speed_on_every_machine() {
    // Colours 0 to 3 take 15 steps a second.
    let colors = vec![[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]];
    let picture = Picture::from_indices(320, 200, vec![0; 64_000], colors);
    let file = ilbm(&picture, 2, 0, &[("CRNG", &[0, 0, 0x10, 0, 0, 1, 0, 3])]);
    for (model, six_and_a_half_steps) in [(Model::Vga, 30), (Model::Ocs, 22), (Model::Aga, 22)] {
        let color = |settings| show(&file, model, six_and_a_half_steps, settings).pixel(160, 140);
        assert_eq!([color(&[]), color(&[("cycle", "false")])], [0x0000ff, 0xff0000], "{model}");
    }
}

#[test]
fn a_large_picture_keeps_its_shape_on_the_monitor() {
    let square = Picture::from_rgb(600, 600, vec![[255; 3]; 360_000]).to_png();
    let width = |model, fit| {
        let frame = show(&square, model, 0, &[("fit", fit)]);
        frame.row(140).iter().filter(|&&pixel| pixel == 0xffffff).count()
    };
    // A VGA monitor is 4:3, and the Amiga's 256 rows are as long as 512 hires pixels.
    assert_eq!(
        [Model::Vga, Model::Ocs, Model::Aga].map(|model| width(model, "auto")),
        [240, 512, 512]
    );
    assert_eq!([width(Model::Vga, "cover"), width(Model::Vga, "stretch")], [320; 2]);
}

#[test]
fn a_damaged_picture_is_named_with_the_cause() {
    let sandbox = Sandbox::new();
    let file = ilbm(&pattern(16, 9, 2), 1, 0, &[]);
    sandbox.write("cut.iff", &file[..file.len() - 3]);
    sandbox.refuse(&["render", "cut.iff", "-o", "out.png"], 1, &["cut.iff", "after 7 of 9 rows"]);
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(common::project("crates/picture/tests/samples").join(name)).unwrap()
}

#[test]
fn the_copper_gives_each_row_its_palette() {
    // Every row changes all but `kept` of 16 colours, and uses them at both of its ends.
    let full = |width, planes: u8, mode, kept| {
        let table = (0..256 * 16_u32).map(|n| if n % 16 < kept { 0 } else { n * 2654 % 4093 });
        let table: Vec<u8> = table.flat_map(|color| (color as u16).to_be_bytes()).collect();
        ilbm(&pattern(width, 256, 1_usize << planes), planes, mode, &[("CTBL", &table)])
    };
    for model in [Model::Ocs, Model::Aga] {
        let ham_mask = if model == Model::Aga { 0xf0f0f0 } else { 0xffffff };
        shows_exactly(&sample("ilbm-sham.iff"), model, 2, ham_mask);
        shows_exactly(&sample("ilbm-pchg.iff"), model, 2, 0xffffff);
        shows_exactly(&full(320, 4, 0, 1), model, 2, 0xffffff);
        shows_exactly(&full(320, 6, 0x800, 1), model, 2, ham_mask);
        shows_exactly(&full(320, 6, 0x80, 1), model, 2, 0xf0f0f0);
        shows_exactly(&full(640, 4, 0x8000, 2), model, 1, 0xffffff);
    }
}

#[test]
fn a_drng_range_cycles() {
    let sandbox = Sandbox::new();
    sandbox.write("x.iff", sample("ilbm-drng.iff"));
    let expected = common::read_picture(&sandbox.write("x.png", sample("ilbm-drng.png")));
    common::assert_same_picture(&sandbox.render_raw("x.iff", 105), &expected, "two steps on");
}

#[test]
fn converted_bitplanes_bring_the_palette_of_each_row() {
    let sandbox = Sandbox::new();
    sandbox.write("x.iff", sample("ilbm-sham.iff"));
    sandbox.succeed(&["convert", "x.iff", "-o", "x.bpl"]);
    let pointers: String = (1..=6)
        .map(|n| format!(" dc.w BPL{n}PTH,0,BPL{n}PTL,planes+{}\n", (n - 1) * 8 * 40))
        .collect();
    let display = " dc.w DIWSTRT,$2c81,DIWSTOP,$2cc1,DDFSTRT,$38,DDFSTOP,$50,BPLCON0,$6a00";
    let rest = " include x.palette.s\n dc.l -2\nplanes: incbin x.bpl";
    sandbox.write("x.s", format!("{pointers}{display}\n{rest}"));
    let frame = sandbox.render_raw("x.s", 1);
    let expected = common::read_picture(&sandbox.write("x.png", sample("ilbm-sham.png")));
    for y in 0..40 {
        let shown = frame.row(16 + y)[32..].iter().step_by(2).take(64);
        assert!(shown.eq(expected.row(y)), "row {y}");
    }
}
