//! Notes and their periods. Paula plays each byte of a sample for one period of colour clocks, so
//! half the period is an octave higher.

use std::fmt;
use std::str::FromStr;

/// Colour clocks in a second, on a PAL Amiga.
pub const CLOCK_HZ: u32 = 3_546_895;

/// ProTracker's periods for C-1 to B-3, for the finetunes 0 to 7 and -8 to -1. A finetune is an
/// eighth of a semitone. No formula rounds them all the same way.
#[rustfmt::skip]
const PERIODS: [[u16; 36]; 16] = [
    [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320,
     302, 285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113],
    [850, 802, 757, 715, 674, 637, 601, 567, 535, 505, 477, 450, 425, 401, 379, 357, 337, 318,
     300, 284, 268, 253, 239, 225, 213, 201, 189, 179, 169, 159, 150, 142, 134, 126, 119, 113],
    [844, 796, 752, 709, 670, 632, 597, 563, 532, 502, 474, 447, 422, 398, 376, 355, 335, 316,
     298, 282, 266, 251, 237, 224, 211, 199, 188, 177, 167, 158, 149, 141, 133, 125, 118, 112],
    [838, 791, 746, 704, 665, 628, 592, 559, 528, 498, 470, 444, 419, 395, 373, 352, 332, 314,
     296, 280, 264, 249, 235, 222, 209, 198, 187, 176, 166, 157, 148, 140, 132, 125, 118, 111],
    [832, 785, 741, 699, 660, 623, 588, 555, 524, 495, 467, 441, 416, 392, 370, 350, 330, 312,
     294, 278, 262, 247, 233, 220, 208, 196, 185, 175, 165, 156, 147, 139, 131, 124, 117, 110],
    [826, 779, 736, 694, 655, 619, 584, 551, 520, 491, 463, 437, 413, 390, 368, 347, 328, 309,
     292, 276, 260, 245, 232, 219, 206, 195, 184, 174, 164, 155, 146, 138, 130, 123, 116, 109],
    [820, 774, 730, 689, 651, 614, 580, 547, 516, 487, 460, 434, 410, 387, 365, 345, 325, 307,
     290, 274, 258, 244, 230, 217, 205, 193, 183, 172, 163, 154, 145, 137, 129, 122, 115, 109],
    [814, 768, 725, 684, 646, 610, 575, 543, 513, 484, 457, 431, 407, 384, 363, 342, 323, 305,
     288, 272, 256, 242, 228, 216, 204, 192, 181, 171, 161, 152, 144, 136, 128, 121, 114, 108],
    [907, 856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339,
     320, 302, 285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120],
    [900, 850, 802, 757, 715, 675, 636, 601, 567, 535, 505, 477, 450, 425, 401, 379, 357, 337,
     318, 300, 284, 268, 253, 238, 225, 212, 200, 189, 179, 169, 159, 150, 142, 134, 126, 119],
    [894, 844, 796, 752, 709, 670, 632, 597, 563, 532, 502, 474, 447, 422, 398, 376, 355, 335,
     316, 298, 282, 266, 251, 237, 223, 211, 199, 188, 177, 167, 158, 149, 141, 133, 125, 118],
    [887, 838, 791, 746, 704, 665, 628, 592, 559, 528, 498, 470, 444, 419, 395, 373, 352, 332,
     314, 296, 280, 264, 249, 235, 222, 209, 198, 187, 176, 166, 157, 148, 140, 132, 125, 118],
    [881, 832, 785, 741, 699, 660, 623, 588, 555, 524, 494, 467, 441, 416, 392, 370, 350, 330,
     312, 294, 278, 262, 247, 233, 220, 208, 196, 185, 175, 165, 156, 147, 139, 131, 123, 117],
    [875, 826, 779, 736, 694, 655, 619, 584, 551, 520, 491, 463, 437, 413, 390, 368, 347, 328,
     309, 292, 276, 260, 245, 232, 219, 206, 195, 184, 174, 164, 155, 146, 138, 130, 123, 116],
    [868, 820, 774, 730, 689, 651, 614, 580, 547, 516, 487, 460, 434, 410, 387, 365, 345, 325,
     307, 290, 274, 258, 244, 230, 217, 205, 193, 183, 172, 163, 154, 145, 137, 129, 122, 115],
    [862, 814, 768, 725, 684, 646, 610, 575, 543, 513, 484, 457, 431, 407, 384, 363, 342, 323,
     305, 288, 272, 256, 242, 228, 216, 203, 192, 181, 171, 161, 152, 144, 136, 128, 121, 114],
];

const NAMES: [&str; 12] = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"];

/// Semitones above C-0. ProTracker has the octaves 1 to 3, and trackers on the PC added 0, 4 and 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note(u8);

impl Note {
    pub const C_0: Note = Note(0);
    pub const C_1: Note = Note(12);
    pub const C_2: Note = Note(24);
    pub const B_3: Note = Note(47);
    pub const B_5: Note = Note(71);

    pub fn new(number: u8) -> Option<Note> {
        (number <= Note::B_5.0).then_some(Note(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// `finetune` is the nibble that a module holds.
    pub fn period(self, finetune: u8) -> u16 {
        let (periods, number) = (&PERIODS[usize::from(finetune & 15)], usize::from(self.0));
        match number / 12 {
            0 => periods[number] * 2,
            1..=3 => periods[number - 12],
            octave => periods[24 + number % 12] >> (octave - 3),
        }
    }

    /// The note that a period in a pattern stands for.
    pub fn nearest(period: u16) -> Note {
        Note::all().min_by_key(|note| note.period(0).abs_diff(period)).unwrap_or(Note::C_0)
    }

    /// The lowest note that is not below the pitch of `period`, as ProTracker searches its table.
    pub(crate) fn at_or_above(period: u16, finetune: u8) -> Note {
        Note::all().find(|note| note.period(finetune) <= period).unwrap_or(Note::B_5)
    }

    fn all() -> impl Iterator<Item = Note> {
        (0..=Note::B_5.0).map(Note)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", NAMES[usize::from(self.0 % 12)], self.0 / 12)
    }
}

impl FromStr for Note {
    type Err = String;

    /// Reads `C-2`, `c2` or `F#3`.
    fn from_str(text: &str) -> Result<Note, String> {
        let plain = |name: &str| name.replace('-', "").to_uppercase();
        Note::all()
            .find(|note| plain(&note.to_string()) == plain(text))
            .ok_or_else(|| format!("`{text}` is not a note: they have names like C-2 and F#3"))
    }
}
