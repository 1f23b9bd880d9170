//! What a picture of a settled screen cannot show: timing, read-back, and the rarer registers.

use bus::port::{self, STATUS_BLANK, STATUS_RETRACE, VIDEO_MEMORY};
use bus::{Bus, VgaBus, Wait};
use rasterbox_vga::Vga;

const BLUE: u32 = 0x0000aa;
const GREEN: u32 = 0x00aa00;

fn with_crtc(words: &[u16]) -> Vga {
    let mut vga = Vga::new();
    words.iter().for_each(|&word| vga.outw(port::CRTC, word));
    vga
}

fn mode_x_timing() -> Vga {
    with_crtc(&[0x0e11, 0x0d06, 0x3e07, 0xea10, 0xac11, 0xdf12, 0xe715, 0x0616])
}

/// The plane offset behind the left edge of each of the first lines.
fn line_starts<const LINES: usize>(vga: &mut Vga) -> [u16; LINES] {
    vga.run_frame();
    std::array::from_fn(|y| vga.pixel_source(0, y).unwrap().offset)
}

#[test]
fn frame_rates_follow_from_the_registers() {
    let mut wide = mode_x_timing();
    wide.outw(port::CRTC, 0x2c11);
    wide.outw(port::CRTC, 0x6b00);
    wide.out(port::MISC_OUTPUT, 0xe7);
    let rates = [Vga::new(), mode_x_timing(), wide].map(|vga| format!("{:.2}", vga.frame_rate()));
    assert_eq!(rates, ["70.09", "59.71", "59.98"]);
}

#[test]
fn the_status_shows_80_of_100_clocks_on_400_of_449_lines_and_two_lines_of_retrace() {
    let mut vga = Vga::new();
    for clock in 0..449 * 100 {
        let line = (412 + clock / 100) % 449;
        let blank = if line < 400 && clock % 100 >= 20 { 0 } else { STATUS_BLANK };
        let retrace = if (412..414).contains(&line) { STATUS_RETRACE } else { 0 };
        assert_eq!(vga.input(port::INPUT_STATUS), blank | retrace, "clock {clock}");
        assert_eq!(vga.run(Wait::Delay(1), u32::MAX).frame_ended, clock == 449 * 100 - 1);
    }
}

#[test]
fn a_wait_for_the_present_line_takes_a_whole_frame() {
    let mut vga = Vga::new();
    let progress = vga.run(Wait::Line(412), u32::MAX);
    assert_eq!((progress.clocks, progress.rest), (44_900, None));
    assert_eq!(vga.run(Wait::Line(449), u32::MAX).rest, Some(Wait::Line(449)));
}

#[test]
fn the_first_frame_of_a_longer_mode_is_a_whole_picture() {
    let mut vga = mode_x_timing();
    vga.fill(VIDEO_MEMORY, 0x1_0000, 1);
    assert_eq!(vga.run_frame().pixels(), vec![BLUE; 320 * 480]);
}

#[test]
fn a_start_address_written_in_retrace_shows_a_frame_later() {
    let mut vga = with_crtc(&[0x050d]);
    assert_eq!([line_starts(&mut vga), line_starts(&mut vga)], [[0], [20]]);
}

#[test]
fn preset_row_scan_shortens_the_first_row_and_byte_panning_moves_every_row() {
    let mut vga = with_crtc(&[0x4309, 0x4208]);
    assert_eq!(line_starts(&mut vga), [8, 8, 328, 328, 328, 328, 648]);
}

#[test]
fn a_split_in_mid_row_starts_a_whole_new_row() {
    let mut vga = with_crtc(&[0x0218, 0x0f07, 0x0109]);
    assert_eq!(line_starts(&mut vga), [0, 0, 320, 0, 0, 320]);
}

#[test]
fn the_row_scan_can_stand_in_for_address_bit_13() {
    assert_eq!(line_starts(&mut with_crtc(&[0xa217])), [0, 0x2000, 320, 0x2000 + 320]);
}

#[test]
fn a_chained_picture_wraps_at_64_kib() {
    let mut vga = with_crtc(&[0x3f0c, 0xff0d]);
    vga.write(VIDEO_MEMORY + 0xffff, &[1]);
    vga.write(VIDEO_MEMORY, &[2]);
    vga.run_frame();
    assert_eq!(vga.run_frame().row(0)[2..6], [0, BLUE, GREEN, 0]);
    let source = vga.pixel_source(3, 0).unwrap();
    assert_eq!((source.address, source.plane, source.colour_number), (0xa_ffff, 3, 1));
}

#[test]
fn blanking_that_starts_early_blacks_out_the_picture() {
    let mut vga = with_crtc(&[0x0e11, 0x4502, 0x5d15]);
    vga.fill(VIDEO_MEMORY, 0x1_0000, 1);
    let picture = vga.run_frame();
    assert_eq!(
        [(279, 349), (280, 349), (279, 350)].map(|(x, y)| picture.pixel(x, y)),
        [BLUE, 0, 0]
    );
}

#[test]
fn the_screen_has_the_overscan_colour_while_the_cpu_has_the_palette() {
    let mut vga = Vga::new();
    vga.out(port::ATTRIBUTE, 0x11);
    vga.out(port::ATTRIBUTE, 2);
    assert_eq!(vga.run_frame().pixels(), vec![GREEN; 320 * 400]);
}

#[test]
fn the_dac_has_one_address_for_reading_and_writing() {
    let mut vga = Vga::new();
    vga.out(port::DAC_READ_INDEX, 6);
    assert_eq!([0; 3].map(|_| vga.input(port::DAC_DATA)), [42, 21, 0]);
    vga.out(port::DAC_READ_INDEX, 6);
    assert_eq!((vga.input(port::DAC_READ_INDEX), vga.input(port::DAC_WRITE_INDEX)), (3, 7));
    [1, 2, 3, 4].into_iter().for_each(|level| vga.out(port::DAC_DATA, level));
    assert_eq!([7, 8].map(|number| vga.dac_colour(number)), [[1, 2, 3], [21, 21, 21]]);
}

#[test]
fn the_interrupt_flag_rises_at_the_end_of_the_display() {
    let mut vga = with_crtc(&[0x9e11]);
    let flags = [399, 400].map(|line| {
        vga.run(Wait::Line(line), u32::MAX);
        vga.input(0x3c2)
    });
    vga.outw(port::CRTC, 0x8e11);
    assert_eq!((flags, vga.input(0x3c2)), ([0, 0x80], 0));
}

#[test]
fn monochrome_addressing_moves_the_crtc() {
    let mut vga = with_crtc(&[0x2a13]);
    vga.out(port::MISC_OUTPUT, 0x62);
    assert_eq!([vga.input(0x3b5), vga.input(0x3d5)], [0x2a, 0xff]);
}

#[test]
fn a_frame_with_any_line_in_another_mode_is_flagged() {
    let mut vga = Vga::new();
    vga.fill(VIDEO_MEMORY, 0x1_0000, 1);
    for (line, mode) in [(100, 0x0005), (101, 0x4005)] {
        vga.run(Wait::Line(line), u32::MAX);
        vga.outw(port::GRAPHICS, mode);
    }
    let picture = vga.run_frame();
    assert_eq!([99, 100, 101].map(|y| picture.pixel(0, y)), [BLUE, 0, BLUE]);
    assert!(!vga.is_mode_supported());
    vga.run_frame();
    assert!(vga.is_mode_supported());
}

/// Text of 9 x 2 dots, in which each character is 1 in these colours, and looks like `##......`.
fn text(colours: u8) -> Vga {
    let mut vga = with_crtc(&[0x200a, 0x1f14, 0xe317]);
    for word in [0x0001, 0x0604, 0x0102] {
        vga.outw(port::SEQUENCER, word);
    }
    vga.outw(port::GRAPHICS, 0x0005);
    for (planes, byte) in [(1, 1), (2, colours), (4, 0xc0)] {
        vga.outw(port::SEQUENCER, planes << 8 | 0x02);
        vga.fill(VIDEO_MEMORY, 0x1_0000, byte);
    }
    set_attribute(&mut vga, 0x10, 0x08);
    set_attribute(&mut vga, 0x13, 8);
    vga
}

fn set_attribute(vga: &mut Vga, index: u8, value: u8) {
    vga.out(port::ATTRIBUTE, index | 0x20);
    vga.out(port::ATTRIBUTE, value);
}

/// The first dots of a line in the next frame, with `#` for blue.
fn dots(vga: &mut Vga, y: usize) -> String {
    vga.run_frame().row(y)[..18].iter().map(|&dot| if dot == BLUE { '#' } else { '.' }).collect()
}

#[test]
fn nine_dot_text_pans_by_one_more_than_the_register() {
    let mut vga = text(0x01);
    assert_eq!(dots(&mut vga, 0), "##.......##.......");
    set_attribute(&mut vga, 0x13, 0);
    assert_eq!(dots(&mut vga, 0), "#.......##.......#");
    let source = vga.pixel_source(8, 0).unwrap();
    assert_eq!((source.plane, source.offset, source.value, source.colour_number), (0, 1, 1, 1));
}

#[test]
fn the_cursor_blinks_twice_as_fast_as_characters() {
    let mut vga = text(0x81);
    for word in [0x010a, 0x010b, 0x010f] {
        vga.outw(port::CRTC, word);
    }
    let frames: Vec<String> = (0..32).map(|_| dots(&mut vga, 1)).collect();
    let wanted =
        ["##.......#########", "##.......##.......", ".........#########", ".................."];
    assert_eq!(frames, wanted.map(|dots| [dots; 8]).concat());
}

#[test]
fn blue_on_black_is_underlined() {
    let mut vga = text(0x01);
    vga.outw(port::CRTC, 0x0114);
    assert_eq!([dots(&mut vga, 0), dots(&mut vga, 1)], ["##.......##.......", &"#".repeat(18)]);
}

#[test]
fn a_plane_that_is_not_enabled_counts_as_0() {
    let mut vga = text(0xf0);
    vga.outw(port::SEQUENCER, 0x0101);
    set_attribute(&mut vga, 0x10, 0x01);
    set_attribute(&mut vga, 0x12, 0x0b);
    assert_eq!(vga.run_frame().row(0)[..8], [GREEN, GREEN, GREEN, GREEN, 0, 0, 0, BLUE]);
    assert_eq!(vga.pixel_source(0, 0).unwrap().plane, 1);
}

#[test]
fn lines_of_16_colours_are_squeezed_into_a_picture_of_256() {
    let mut vga = Vga::new();
    vga.fill(VIDEO_MEMORY, 0x1_0000, 0x20);
    vga.run(Wait::Line(100), u32::MAX);
    vga.outw(port::GRAPHICS, 0x0005);
    set_attribute(&mut vga, 0x10, 0x01);
    assert_eq!(vga.run_frame().row(100)[316..], [0, 0xff_ffff, 0, 0]);
    assert!(vga.is_mode_supported());
}
