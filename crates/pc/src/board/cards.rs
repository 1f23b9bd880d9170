//! Sound cards that answer enough for no program to wait for them, and make no sound.

pub const PORTS: [std::ops::Range<u16>; 3] = [0x220..0x230, 0x330..0x332, 0x388..0x38c];

#[derive(Clone, Debug, Default)]
pub struct Cards {
    adlib_index: u8,
    adlib_status: u8,
    /// The MPU-401 has an acknowledgement to give.
    has_midi_answer: bool,
}

impl Cards {
    pub fn read(&mut self, port: u16) -> u8 {
        match port {
            0x388 | 0x220 | 0x228 => self.adlib_status | 0x06,
            // The Sound Blaster is always ready for a byte, but never answers a reset. A program
            // that looks for one does without, and so does not wait for its interrupt.
            0x22c => 0x7f,
            0x330 => {
                self.has_midi_answer = false;
                0xfe
            }
            0x331 => u8::from(!self.has_midi_answer) << 7 | 0x3f,
            _ => 0xff,
        }
    }

    pub fn write(&mut self, port: u16, byte: u8) {
        const TIMER_CONTROL: u8 = 4;
        match port {
            0x388 | 0x220 | 0x228 => self.adlib_index = byte,
            // Programs find an AdLib by its timers. These run out as soon as they start.
            0x389 | 0x221 | 0x229 if self.adlib_index == TIMER_CONTROL => {
                let started = (byte & 1) << 6 | (byte & 2) << 4;
                let expired = if byte & 0x80 != 0 { 0 } else { started & !byte };
                self.adlib_status = expired | u8::from(expired != 0) << 7;
            }
            0x331 => self.has_midi_answer = true,
            _ => {}
        }
    }
}
