//! IFF files, written here as the ILBM specification lays them out.

use rasterbox_picture::{Cycle, Picture};

use crate::{palette, pattern, sample};

#[derive(Clone, Default)]
pub struct Iff {
    pub size: (usize, usize),
    pub planes: usize,
    pub is_chunky: bool,
    pub has_mask: bool,
    pub is_packed: bool,
    pub chunks: Vec<(&'static str, Vec<u8>)>,
}

impl Iff {
    pub fn new(width: usize, height: usize, planes: usize) -> Iff {
        Iff { size: (width, height), planes, ..Iff::default() }
    }

    pub fn with(mut self, id: &'static str, data: &[u8]) -> Iff {
        self.chunks.push((id, data.to_vec()));
        self
    }

    pub fn file<T: Copy + Into<u32>>(&self, pixels: &[T]) -> Vec<u8> {
        let (width, height) = self.size;
        let mut header = [(width as u16).to_be_bytes(), (height as u16).to_be_bytes()].concat();
        header.extend([0, 0, 0, 0, self.planes as u8, self.has_mask.into(), self.is_packed.into()]);
        header.resize(20, 0);

        let mut form = if self.is_chunky { b"PBM " } else { b"ILBM" }.to_vec();
        form.extend(chunk("BMHD", &header));
        self.chunks.iter().for_each(|(id, data)| form.extend(chunk(id, data)));
        let lines = pixels.chunks(width).flat_map(|row| self.lines(row));
        let body: Vec<u8> =
            lines.flat_map(|line| if self.is_packed { byte_run(&line) } else { line }).collect();
        form.extend(chunk("BODY", &body));
        chunk("FORM", &form)
    }

    fn lines<T: Copy + Into<u32>>(&self, row: &[T]) -> Vec<Vec<u8>> {
        let pixel = |x: usize| row.get(x).map_or(0, |&pixel| pixel.into());
        if self.is_chunky {
            return vec![(0..row.len().next_multiple_of(2)).map(|x| pixel(x) as u8).collect()];
        }
        let bytes = 0..row.len().next_multiple_of(16) / 8;
        let byte =
            |plane, at| (0..8).fold(0, |byte, x| byte * 2 + (pixel(8 * at + x) >> plane & 1));
        let line = |plane: usize| bytes.clone().map(|at| byte(plane, at) as u8).collect();
        (0..self.planes).map(line).chain(self.has_mask.then(|| vec![0x5a; bytes.len()])).collect()
    }
}

fn chunk(id: &str, data: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &(data.len() as u32).to_be_bytes(), data, &[0][..data.len() % 2]].concat()
}

/// Starts with the code that means nothing.
fn byte_run(line: &[u8]) -> Vec<u8> {
    let runs = line.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(128));
    [0x80].into_iter().chain(runs.flat_map(|run| [(1 - run.len() as i32) as u8, run[0]])).collect()
}

fn decode(file: &[u8]) -> Picture {
    Picture::decode(file).unwrap()
}

#[test]
fn every_depth_width_and_layout_gives_its_indices() {
    for planes in 1..=8 {
        for width in [1, 15, 16, 17, 33, 300] {
            for layout in 0..6 {
                let (indices, colors) = (pattern(width, 3, 1 << planes), palette(1 << planes));
                let iff = Iff::new(width, 3, planes).with("ANNO", b"odd");
                let mut iff = iff.with("CMAP", colors.as_flattened());
                (iff.is_packed, iff.has_mask) = (layout % 2 == 1, layout / 2 == 1);
                iff.is_chunky = layout / 2 == 2;
                let expected = Picture::from_indices(width, 3, indices.clone(), colors);
                assert_eq!(decode(&iff.file(&indices)), expected, "{planes} {width} {layout}");
            }
        }
    }
}

#[test]
fn deep_pictures_have_red_in_their_first_planes() {
    for planes in [24, 32] {
        let picture = decode(&Iff::new(2, 1, planes).file(&[0x7f03_0201_u32, 0xff_8000]));
        assert_eq!(picture.to_rgb(), [[1, 2, 3], [0, 0x80, 0xff]]);
    }
}

#[test]
fn half_brite_adds_32_darker_colours_with_or_without_camg() {
    let plain = Iff::new(2, 1, 6).with("CMAP", &[0x84; 96]);
    for iff in [plain.clone().with("CAMG", &[0, 0, 0, 0x80]), plain] {
        let picture = decode(&iff.file(&[5_u8, 37]));
        assert_eq!(picture.to_rgb(), [[0x84; 3], [0x42; 3]]);
        assert!(picture.indexed().unwrap().is_half_brite());
    }
}

#[test]
fn ham_modifies_the_pixel_to_the_left_and_starts_each_row_from_colour_0() {
    let colors = [0x11, 0x22, 0x33, 0x44, 0x55, 0x66];
    let ham = |planes| Iff::new(4, 2, planes).with("CMAP", &colors).with("CAMG", &[0, 0, 8, 0]);
    let six = decode(&ham(6).file(&[0x01_u8, 0x1f, 0x2a, 0x30, 0x2c, 0, 0, 0])).to_rgb();
    let row = [[0x44, 0x55, 0x66], [0x44, 0x55, 0xff], [0xaa, 0x55, 0xff], [0xaa, 0, 0xff]];
    assert_eq!((&six[..4], six[4]), (&row[..], [0xcc, 0x22, 0x33]));

    let eight = decode(&ham(8).file(&[0x01_u8, 0x7f, 0xa0, 0xc0, 0, 0, 0, 0])).to_rgb();
    assert_eq!(eight[..4], [row[0], row[1], [0x82, 0x55, 0xff], [0x82, 0, 0xff]]);
}

#[test]
fn a_palette_of_4_bit_values_reaches_full_brightness() {
    let colors = |cmap: &[u8]| decode(&Iff::new(2, 1, 1).with("CMAP", cmap).file(&[0_u8, 1]));
    assert_eq!(colors(&[0, 0x10, 0x80, 0xf0, 0xf0, 0xf0]).to_rgb(), [[0, 0x11, 0x88], [255; 3]]);
    assert_eq!(colors(&[1, 0x10, 0x80, 0xf0, 0xf0, 0xf0]).to_rgb(), [[1, 0x10, 0x80], [240; 3]]);
}

#[test]
fn without_a_palette_the_colours_are_greys() {
    assert_eq!(decode(&Iff::new(3, 1, 2).file(&[0_u8, 1, 3])).to_grey(), [0, 0x5555, 0xffff]);
}

#[test]
fn only_ranges_that_move_become_cycles() {
    let iff = Iff::new(1, 1, 4)
        .with("CMAP", palette(16).as_flattened())
        .with("CRNG", &[0, 0, 0x40, 0, 0, 1, 2, 4])
        .with("CRNG", &[0, 0, 0x20, 0, 0, 3, 5, 7])
        .with("CRNG", &[0, 0, 0x40, 0, 0, 0, 8, 9])
        .with("CRNG", &[0, 0, 0x40, 0, 0xed, 0x55, 8, 9])
        .with("CRNG", &[0, 0, 0, 36, 0, 1, 8, 9])
        .with("CRNG", &[0, 0, 0x40, 0, 0, 1, 9, 8])
        .with("CRNG", &[0, 0, 0x40, 0, 0, 1, 8, 200])
        // A step each quarter of a second.
        .with("CCRT", &[0xff, 0xff, 10, 11, 0, 0, 0, 0, 0, 0x03, 0xd0, 0x90, 0, 0]);
    let picture = decode(&iff.file(&[0_u8]));
    let indexed = picture.indexed().unwrap();
    let cycle = |low, high, rate, reverse| Cycle::of_range(low..=high, rate, reverse);
    let expected = [cycle(2, 4, 16384, false), cycle(5, 7, 8192, true), cycle(10, 11, 1092, true)];
    assert_eq!(indexed.cycles, expected);

    let old_places = [0, 1, 3, 4, 2, 6, 7, 5, 8, 9, 10, 11, 12, 13, 14, 15];
    assert_eq!(indexed.palette_at(2, 60), old_places.map(|place| palette(16)[place]));
}

#[test]
fn the_display_mode_gives_the_shape_of_a_pixel() {
    let aspect = |mode: u32| {
        decode(&Iff::new(1, 1, 1).with("CAMG", &mode.to_be_bytes()).file(&[0_u8])).pixel_aspect()
    };
    assert_eq!([0, 0x8000, 0x0004, 0x8004].map(aspect), [1.0, 2.0, 0.5, 1.0]);
}

#[test]
fn a_wrong_form_length_does_no_harm_but_missing_rows_are_an_error() {
    let mut file = Iff::new(16, 10, 1).file(&pattern(16, 10, 2));
    file[4..8].fill(0);
    assert_eq!(decode(&file).height(), 10);
    let error = Picture::decode(&file[..file.len() - 7]).unwrap_err();
    assert_eq!(error.to_string(), "cannot read this IFF picture: it ends after 6 of 10 rows");
}

#[test]
fn the_samples_give_the_pixels_of_other_decoders() {
    for name in ["acbm", "camg-junk", "ilbm-pchg", "ilbm-sham", "ilbm-vdat"] {
        let expected = image::load_from_memory(&sample(&format!("{name}.png"))).unwrap();
        let pixels = decode(&sample(&format!("{name}.iff"))).to_rgb();
        assert!(pixels.as_flattened() == expected.into_rgb8().as_raw(), "{name}");
    }
}

#[test]
fn on_the_pc_the_rate_alone_switches_a_range_on() {
    let cycles = |file: &[u8]| decode(file).indexed().unwrap().cycles.clone();
    assert_eq!(cycles(&sample("pc-cycle-flags0.lbm")), [Cycle::of_range(16..=31, 0x600, false)]);
    let iff = Iff { is_chunky: true, ..Iff::new(1, 1, 8) }
        .with("CRNG", &[0, 0, 6, 0, 0, 2, 1, 3])
        .with("CRNG", &[0, 0, 0, 0, 0, 1, 4, 6]);
    assert_eq!(cycles(&iff.file(&[0_u8])), [Cycle::of_range(1..=3, 0x600, true)]);
}

/// The mixed example of the chunk's specification: 1, orange, blue, 2, green, yellow.
#[test]
fn a_drng_range_passes_colours_of_its_own_through_its_registers() {
    let [orange, blue, green, yellow] = [[255, 128, 0], [0, 0, 255], [0, 255, 0], [255, 255, 0]];
    let cells: [&[u8]; 9] =
        [&[1], &orange, &[2], &blue, &[4], &green, &[5], &yellow, &[3, 2, 0, 1]];
    let range = |flags| [&[0, 5, 0x40, 0, 0, flags, 4, 2], &cells.concat()[..]].concat();
    let iff = Iff::new(1, 1, 2).with("CMAP", palette(4).as_flattened());
    let picture = decode(&iff.with("DRNG", &range(1)).with("DRNG", &range(0)).file(&[0_u8]));
    let at = |step| picture.indexed().unwrap().palette_at(step, 60)[1..3].to_vec();
    let [one, two] = [palette(4)[1], palette(4)[2]];
    let expected = [[one, two], [yellow, blue], [green, orange], [two, one], [blue, yellow]];
    assert_eq!([0, 1, 2, 3, 4].map(at), expected);
}

#[test]
fn tables_of_palettes_serve_one_row_each_or_two_in_interlace() {
    let rows = |id, header: &[u8], colors: usize, height: usize| {
        let table = [[0x0f, 0x00].repeat(colors), [0x00, 0x8f].repeat(colors)].concat();
        let iff = Iff::new(1, height, colors.ilog2() as usize).with(id, &[header, &table].concat());
        decode(&iff.file(&vec![colors as u8 - 1; height])).to_rgb()
    };
    let [red, blue] = [[255, 0, 0], [0, 0x88, 255]];
    assert_eq!(rows("SHAM", &[0, 0], 16, 4), [red, red, blue, blue]);
    assert_eq!(rows("CTBL", &[], 16, 2), [red, blue]);
    assert_eq!(rows("BEAM", &[], 32, 2), [red, blue]);
}

/// A PCHG chunk that covers rows -1 to 2.
pub fn pchg(compression: u8, flags: u8, data: &[u8]) -> Vec<u8> {
    [&[0, compression, 0, flags, 0xff, 0xff, 0, 4], &[0; 12][..], data].concat()
}

/// The mask 20 00 00 00 and the change 01 00 20 20. Code 0 is 00, 10 is 01 and 11 is 20.
pub const HUFFMAN: &[u8] = &[0, 0, 0, 8, 0, 0, 0, 8, 1, 1, 0, 0x20, 1, 0, 0xff, 0xfc, 0xc4, 0xf0];

#[test]
fn pchg_changes_hold_from_their_row_on() {
    let rows = |chunk: Vec<u8>, index: u8| {
        let iff = Iff::new(1, 3, 6).with("CMAP", &[0; 96]).with("PCHG", &chunk);
        Picture::decode(&iff.file(&[index; 3])).map(|picture| picture.to_rgb())
    };
    // Above the picture and in row 2, to colour 17. Colour 49 is that at half brightness.
    let small = [0x90, 0, 0, 0, 0, 1, 0x18, 0x00, 1, 1, 0x1f, 0xff, 0x10, 0x04];
    assert_eq!(rows(pchg(0, 1, &small), 49).unwrap(), [[0x44, 0, 0], [0x44, 0, 0], [0, 0, 0x22]]);
    let big = [0x20, 0, 0, 0, 0, 1, 0, 5, 0, 1, 3, 2];
    assert_eq!(rows(pchg(0, 2, &big), 5).unwrap(), [[0; 3], [1, 2, 3], [1, 2, 3]]);
    assert_eq!(rows(pchg(1, 1, HUFFMAN), 2).unwrap(), [[0; 3], [0, 0x22, 0], [0, 0x22, 0]]);
    let error = rows(pchg(0, 1, &small[..9]), 0).unwrap_err();
    assert!(error.to_string().contains("PCHG chunk is damaged"));
}

#[test]
fn an_animation_or_a_collection_gives_its_first_picture() {
    let first = Iff::new(2, 1, 1).with("CMAP", &[1, 2, 3, 4, 5, 6]).file(&[0_u8, 1]);
    let second = Iff::new(2, 1, 1).with("CAMG", &[0, 0, 0x80, 0]).file(&[1_u8, 1]);
    for (id, kind) in [("FORM", b"ANIM"), ("CAT ", b"ILBM")] {
        let picture = Picture::decode(&chunk(id, &[&kind[..], &first, &second].concat())).unwrap();
        assert_eq!(picture.indexed().unwrap().indices, [0, 1]);
        assert_eq!(picture.pixel_aspect(), 1.0);
    }
}
