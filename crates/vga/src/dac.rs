//! The DAC: 256 colours of 6 bits a channel.
//!
//! As in the INMOS G171 on IBM's card, reading and writing share one address and one colour in
//! transit. A colour changes only when its blue arrives.

use crate::palette::bios_colour;

#[derive(Clone, Debug)]
pub(crate) struct Dac {
    pub mask: u8,
    pub address: u8,
    /// The address was last set through the read index.
    pub is_reading: bool,
    /// Each colour as a pixel of the picture.
    pub pixels: [u32; 256],
    in_transit: [u8; 3],
    channel: usize,
}

impl Dac {
    pub fn new() -> Self {
        Dac {
            mask: 0xff,
            address: 0,
            is_reading: false,
            pixels: std::array::from_fn(|number| pixel(bios_colour(number as u8))),
            in_transit: [0; 3],
            channel: 0,
        }
    }

    pub fn colour(&self, number: u8) -> [u8; 3] {
        let [_, red, green, blue] = self.pixels[usize::from(number)].to_be_bytes();
        [red >> 2, green >> 2, blue >> 2]
    }

    pub fn set_write_index(&mut self, number: u8) {
        (self.address, self.channel, self.is_reading) = (number, 0, false);
    }

    pub fn set_read_index(&mut self, number: u8) {
        (self.address, self.is_reading) = (number, true);
        self.fetch();
    }

    pub fn write(&mut self, level: u8) {
        self.in_transit[self.channel] = level & 0x3f;
        self.channel += 1;
        if self.channel == 3 {
            self.pixels[usize::from(self.address)] = pixel(self.in_transit);
            self.next_colour();
        }
    }

    pub fn read(&mut self) -> u8 {
        let level = self.in_transit[self.channel];
        self.channel += 1;
        if self.channel == 3 {
            self.fetch();
        }
        level
    }

    fn fetch(&mut self) {
        self.in_transit = self.colour(self.address);
        self.next_colour();
    }

    fn next_colour(&mut self) {
        (self.address, self.channel) = (self.address.wrapping_add(1), 0);
    }
}

fn pixel(colour: [u8; 3]) -> u32 {
    let [red, green, blue] = colour.map(|level| level << 2 | level >> 4);
    u32::from_be_bytes([0, red, green, blue])
}
