//! A blit in words.

use amiga::Blit;

use crate::LoggedBlit;

const CHANNELS: [char; 4] = ['A', 'B', 'C', 'D'];
const LINE: u16 = 0x0001;
const DESCENDING: u16 = 0x0002;
const INCLUSIVE_FILL: u16 = 0x0008;
const EXCLUSIVE_FILL: u16 = 0x0010;

pub fn is_line(blit: &Blit) -> bool {
    blit.con1 & LINE != 0
}

/// Channels count from 0 for A.
pub fn uses_channel(blit: &Blit, channel: usize) -> bool {
    blit.con0 & 0x0800 >> channel != 0
}

/// `D = A&B | ~A&C`
pub fn formula(blit: &Blit) -> String {
    format!("D = {}", copper::minterm_formula(blit.con0 as u8))
}

/// `line of 40 dots`, or `fill 20 x 256 words`.
pub fn shape(blit: &Blit) -> String {
    let kind = match blit.con1 {
        _ if is_line(blit) => return format!("line of {} dots", blit.height),
        con1 if con1 & (INCLUSIVE_FILL | EXCLUSIVE_FILL) != 0 => "fill",
        con1 if con1 & DESCENDING != 0 => "descending",
        _ => "area",
    };
    format!("{kind} {} x {} words", blit.width, blit.height)
}

/// A line for each channel in use, with its pointer and modulo, and one for the control words.
pub fn details(blit: &Blit) -> Vec<String> {
    let channels =
        (0..CHANNELS.len()).filter(|&channel| uses_channel(blit, channel)).map(|index| {
            format!(
                "{} ${:06x}, modulo {}",
                CHANNELS[index], blit.pointers[index], blit.modulos[index]
            )
        });
    let control = format!(
        "BLTCON0 ${:04x}, BLTCON1 ${:04x}, masks ${:04x} ${:04x}",
        blit.con0, blit.con1, blit.first_mask, blit.last_mask
    );
    channels.chain([control]).collect()
}

/// From which line and clock to which.
pub fn span(LoggedBlit { start, end, .. }: &LoggedBlit) -> String {
    let end = end.map_or("later".into(), |end| format!("${:03x},${:02x}", end.line, end.clock));
    format!("${:03x},${:02x} to {end:<8}", start.line, start.clock)
}
