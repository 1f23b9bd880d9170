//! The colours that the BIOS loads for mode 13h: 16 from the CGA, 16 greys, nine hue wheels of 24,
//! and 8 blacks.

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/// The five levels that a channel takes on each wheel: three saturations at three brightnesses.
const WHEELS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];

/// Red's level round a wheel that starts at blue. Green is a third of a turn behind, blue ahead.
const RED: [usize; 24] = [0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0];

/// Red, green and blue, each 0 to 63, of a DAC entry as the BIOS leaves it in mode 13h.
pub fn bios_colour(number: u8) -> [u8; 3] {
    match number {
        6 => [42, 21, 0], // The CGA's monitor turned dark yellow into brown.
        0..16 => [2, 1, 0].map(|bit| (number >> bit & 1) * 42 + (number >> 3) * 21),
        16..32 => [GREYS[usize::from(number - 16)]; 3],
        32..248 => {
            let (wheel, hue) = (usize::from(number - 32) / 24, usize::from(number - 32) % 24);
            [0, 16, 8].map(|turn| WHEELS[wheel][RED[(hue + turn) % 24]])
        }
        248.. => [0; 3],
    }
}
