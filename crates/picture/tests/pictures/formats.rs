//! PNG, GIF, JPEG, BMP and PCX files, from other encoders or laid out by their specifications.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use rasterbox_picture::{Error, Picture};

use crate::{palette, pattern};

const WIDTH: usize = 13;
const HEIGHT: usize = 5;

fn expected(colors: usize) -> Picture {
    Picture::from_indices(WIDTH, HEIGHT, pattern(WIDTH, HEIGHT, colors), palette(colors))
}

/// The rows of the pattern with `bits` for each pixel, padded to a multiple of `alignment` bytes.
fn packed_rows(bits: usize, alignment: usize) -> Vec<Vec<u8>> {
    let pack = |row: &[u8]| {
        let mut bytes = vec![0; (WIDTH * bits).div_ceil(8).next_multiple_of(alignment)];
        for (x, index) in row.iter().enumerate() {
            bytes[x * bits / 8] |= index << (8 - bits - x * bits % 8);
        }
        bytes
    };
    pattern(WIDTH, HEIGHT, 1 << bits).chunks(WIDTH).map(pack).collect()
}

pub fn indexed_png(bits: usize) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::from_u8(bits as u8).unwrap());
    encoder.set_palette(palette(1 << bits).into_flattened());
    encoder.write_header().unwrap().write_image_data(&packed_rows(bits, 1).concat()).unwrap();
    file
}

pub fn indexed_gif(margin: u16) -> Vec<u8> {
    let (width, height) = (WIDTH as u16, HEIGHT as u16);
    let colors = palette(16).into_flattened();
    let mut encoder = gif::Encoder::new(vec![], width + margin, height + margin, &colors).unwrap();
    let frame = gif::Frame::from_indexed_pixels(width, height, pattern(WIDTH, HEIGHT, 16), None);
    encoder.write_frame(&gif::Frame { left: margin, top: margin, ..frame }).unwrap();
    encoder.into_inner().unwrap()
}

pub fn indexed_bmp(bits: usize) -> Vec<u8> {
    let data_offset = 54 + (4 << bits);
    let fields = [0, 0, data_offset, 40, WIDTH, HEIGHT, bits << 16 | 1, 0, 0, 0, 0, 0, 0];
    let mut file = b"BM".to_vec();
    file.extend(fields.iter().flat_map(|&field| (field as u32).to_le_bytes()));
    file.extend(palette(1 << bits).iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
    file.extend(packed_rows(bits, 4).into_iter().rev().flatten());
    file
}

pub fn indexed_pcx() -> Vec<u8> {
    let mut file = Vec::new();
    let size = (WIDTH as u16, HEIGHT as u16);
    let mut writer = pcx::WriterPaletted::new(&mut file, size, (72, 72)).unwrap();
    pattern(WIDTH, HEIGHT, 256).chunks(WIDTH).for_each(|row| writer.write_row(row).unwrap());
    writer.write_palette(palette(256).as_flattened()).unwrap();
    file
}

/// An uncompressed PCX of one row.
pub fn plain_pcx(version: u8, bits: u8, width: u8, lines: &[[u8; 2]]) -> Vec<u8> {
    let mut file = vec![0x0a, version, 0, bits, 0, 0, 0, 0, width - 1, 0, 0, 0, 0, 0, 0, 0];
    file.extend(palette(16).as_flattened());
    file.extend([0, lines.len() as u8, 2]);
    file.resize(128, 0);
    file.extend(lines.as_flattened());
    file
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn indexed_files_keep_their_palettes_and_indices() {
    for bits in [1, 2, 4, 8] {
        assert_eq!(Picture::decode(&indexed_png(bits)), Ok(expected(1 << bits)), "PNG {bits}");
        assert_eq!(Picture::decode(&indexed_bmp(bits)), Ok(expected(1 << bits)), "BMP {bits}");
    }
    assert_eq!(Picture::decode(&indexed_gif(0)), Ok(expected(16)));
    assert_eq!(Picture::decode(&indexed_pcx()), Ok(expected(256)));
}

#[test]
fn a_gif_frame_lies_in_its_place_on_the_screen() {
    let picture = Picture::decode(&indexed_gif(2)).unwrap();
    let indices = &picture.indexed().unwrap().indices;
    let rows = indices.chunks(WIDTH + 2).skip(2).flat_map(|row| &row[2..]);
    assert!(rows.eq(&pattern(WIDTH, HEIGHT, 16)));
}

#[test]
fn pcx_planes_are_bits_or_colour_parts() {
    let rgb = |file: Vec<u8>| Picture::decode(&file).unwrap().to_rgb();
    let planar = [[0x80, 0], [0x40, 0], [0x40, 0], [0x80, 0]];
    assert_eq!(rgb(plain_pcx(5, 1, 2, &planar)), [palette(16)[9], palette(16)[6]]);
    // Version 3 has no palette, and means the EGA's light blue and brown.
    assert_eq!(rgb(plain_pcx(3, 1, 2, &planar)), [[0x55, 0x55, 0xff], [0xaa, 0x55, 0]]);
    assert_eq!(rgb(plain_pcx(5, 8, 2, &[[1, 4], [2, 5], [3, 6]])), [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(rgb(plain_pcx(5, 8, 2, &[[1, 4], [2, 5], [3, 6], [255, 0]])), [[1, 2, 3], [0; 3]]);
}

#[test]
fn true_colour_is_exact_and_transparency_shows_black() {
    let image = RgbaImage::from_fn(3, 1, |x, _| Rgba([200, 100, 50, [255, 51, 0][x as usize]]));
    for format in [ImageFormat::Png, ImageFormat::Bmp] {
        let picture = Picture::decode(&encode(image.clone(), format)).unwrap();
        assert_eq!(picture.to_rgb(), [[200, 100, 50], [40, 20, 10], [0; 3]], "{format:?}");
    }
}

#[test]
fn a_jpeg_is_turned_as_its_camera_says() {
    let image = RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 240 } else { 16 }; 3]));
    let mut file = encode(image, ImageFormat::Jpeg);
    let turn_clockwise =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    file.splice(2..2, *turn_clockwise);
    let picture = Picture::decode(&file).unwrap();
    assert_eq!((picture.width(), picture.height()), (16, 32));
    let pixels = picture.to_rgb();
    assert!(pixels[15][0].abs_diff(240) < 4 && pixels[31 * 16][0].abs_diff(16) < 4);
}

#[test]
fn sixteen_bits_of_grey_are_all_kept() {
    let values = vec![0_u16, 1, 0x1234, 0xffff];
    let grey = ImageBuffer::<Luma<u16>, _>::from_raw(4, 1, values.clone()).unwrap();
    let as_rgb = DynamicImage::from(grey.clone()).into_rgb16();
    let [with_alpha, as_rgba]: [DynamicImage; 2] = [
        DynamicImage::from(grey.clone()).into_luma_alpha16().into(),
        DynamicImage::from(grey.clone()).into_rgba16().into(),
    ];
    for image in [grey.into(), as_rgb.into(), with_alpha, as_rgba] {
        let file = encode(image, ImageFormat::Png);
        assert_eq!(Picture::decode(&file).unwrap().to_grey(), values);
    }
}

#[test]
fn a_written_png_reads_back_the_same() {
    let grey = Picture::from_grey(2, 1, vec![1, 0xfedc]);
    for picture in [expected(16), grey, Picture::from_rgb(1, 2, palette(2))] {
        assert_eq!(Picture::decode(&picture.to_png()), Ok(picture));
    }
}

#[test]
fn sizes_past_the_limit_are_refused_by_their_header() {
    for (width, height) in [(16_385, 1), (9000, 9000)] {
        let mut file = indexed_bmp(8);
        file[18..26].copy_from_slice([width, height].map(u32::to_le_bytes).as_flattened());
        let (width, height) = (width as usize, height as usize);
        assert_eq!(Picture::decode(&file), Err(Error::Size { width, height }));
    }
    assert_eq!(Picture::decode(b"hello"), Err(Error::UnknownFormat));
}
