//! What the three hex digits of a cell's command mean.

/// Each with its digits. Where a speed, depth or offset is 0, the channel's last one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// 000, and what is unused: 8xx and E8x.
    None,
    /// 0xy: the note, then x semitones up, then y, a tick each.
    Arpeggio(u8, u8),
    /// 1xx and 2xx: added to the period in each tick but the first.
    Slide(i16),
    /// 3xx: slides to the cell's note, which does not start the sample.
    SlideToNote(u8),
    /// 4xy
    Vibrato { speed: u8, depth: u8 },
    /// 5xy
    SlideToNoteAndVolume(i8),
    /// 6xy
    VibratoAndVolume(i8),
    /// 7xy
    Tremolo { speed: u8, depth: u8 },
    /// 9xx: starts the sample 256 times this many bytes in.
    Offset(u8),
    /// Axy: x up, or else y down, in each tick but the first.
    VolumeSlide(i8),
    /// Bxx
    JumpToPosition(u8),
    /// Cxx
    Volume(u8),
    /// Dxy: goes to this row of the next position. The digits are decimal.
    BreakToRow(u8),
    /// E0x: switches the Amiga's low-pass filter, which is on for an even x.
    Filter(bool),
    /// E1x and E2x: added to the period once.
    FineSlide(i16),
    /// E3x: slides to a note go by whole semitones.
    Glissando(bool),
    /// E4x
    VibratoShape(u8),
    /// E5x
    Finetune(u8),
    /// E60
    LoopStart,
    /// E6x: goes back to the loop's start this many times.
    Loop(u8),
    /// E7x
    TremoloShape(u8),
    /// E9x: starts the sample again every so many ticks.
    Retrigger(u8),
    /// EAx and EBx: added to the volume once.
    FineVolume(i8),
    /// ECx: silence from this tick on.
    CutAt(u8),
    /// EDx: the note starts in this tick.
    DelayTo(u8),
    /// EEx: the row lasts this many rows longer.
    HoldRow(u8),
    /// EFx: inverts the bytes of the sample's repeat one by one, at this speed.
    InvertLoop(u8),
    /// F00
    Stop,
    /// F01 to F1F: ticks in a row.
    Speed(u8),
    /// F20 to FFF: beats a minute, where a beat is 24 ticks.
    Tempo(u8),
}

impl Effect {
    pub(super) fn decode(command: u16) -> Effect {
        let [kind, xy] = command.to_be_bytes();
        let (x, y) = (xy >> 4, xy & 15);
        let volume_step = if x != 0 { x as i8 } else { -(y as i8) };
        match (kind, x, y) {
            (0x0, ..) if xy != 0 => Effect::Arpeggio(x, y),
            (0x1, ..) => Effect::Slide(-i16::from(xy)),
            (0x2, ..) => Effect::Slide(xy.into()),
            (0x3, ..) => Effect::SlideToNote(xy),
            (0x4, speed, depth) => Effect::Vibrato { speed, depth },
            (0x5, ..) => Effect::SlideToNoteAndVolume(volume_step),
            (0x6, ..) => Effect::VibratoAndVolume(volume_step),
            (0x7, speed, depth) => Effect::Tremolo { speed, depth },
            (0x9, ..) => Effect::Offset(xy),
            (0xa, ..) => Effect::VolumeSlide(volume_step),
            (0xb, ..) => Effect::JumpToPosition(xy),
            (0xc, ..) => Effect::Volume(xy),
            (0xd, ..) => Effect::BreakToRow(10 * x + y),
            (0xe, 0x0, _) => Effect::Filter(y & 1 == 0),
            (0xe, 0x1, _) => Effect::FineSlide(-i16::from(y)),
            (0xe, 0x2, _) => Effect::FineSlide(y.into()),
            (0xe, 0x3, _) => Effect::Glissando(y != 0),
            (0xe, 0x4, _) => Effect::VibratoShape(y),
            (0xe, 0x5, _) => Effect::Finetune(y),
            (0xe, 0x6, 0) => Effect::LoopStart,
            (0xe, 0x6, _) => Effect::Loop(y),
            (0xe, 0x7, _) => Effect::TremoloShape(y),
            (0xe, 0x9, 1..) => Effect::Retrigger(y),
            (0xe, 0xa, _) => Effect::FineVolume(y as i8),
            (0xe, 0xb, _) => Effect::FineVolume(-(y as i8)),
            (0xe, 0xc, _) => Effect::CutAt(y),
            (0xe, 0xd, _) => Effect::DelayTo(y),
            (0xe, 0xe, _) => Effect::HoldRow(y),
            (0xe, 0xf, _) => Effect::InvertLoop(y),
            (0xf, 0, 0) => Effect::Stop,
            (0xf, 0..=1, _) => Effect::Speed(xy),
            (0xf, ..) => Effect::Tempo(xy),
            _ => Effect::None,
        }
    }
}
