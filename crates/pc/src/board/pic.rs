//! The 8259 interrupt controller. In its registers a lower bit has the higher priority.

#[derive(Clone, Debug)]
pub struct Pic {
    irr: u8,
    isr: u8,
    pub imr: u8,
    first_vector: u8,
    is_auto_eoi: bool,
    reads_isr: bool,
    /// Which of ICW2, ICW3 and ICW4 are still to come, as bits 0 to 2.
    awaited_words: u8,
}

impl Default for Pic {
    fn default() -> Self {
        let (irr, isr, is_auto_eoi, reads_isr, awaited_words) = Default::default();
        Pic { irr, isr, imr: 0xf8, first_vector: 8, is_auto_eoi, reads_isr, awaited_words }
    }
}

impl Pic {
    pub fn raise(&mut self, irq: u8) {
        self.irr |= 1 << irq;
    }

    pub fn is_requesting(&self) -> bool {
        (self.irr & !self.imr).trailing_zeros() < self.isr.trailing_zeros()
    }

    /// The vector of the interrupt that the CPU must take now, if any.
    pub fn acknowledge(&mut self) -> Option<u8> {
        let irq = self.is_requesting().then(|| (self.irr & !self.imr).trailing_zeros() as u8)?;
        self.irr &= !(1 << irq);
        self.isr |= u8::from(!self.is_auto_eoi) << irq;
        Some(self.first_vector | irq)
    }

    pub fn status(&self) -> u8 {
        if self.reads_isr { self.isr } else { self.irr }
    }

    /// Port `20`.
    pub fn command(&mut self, byte: u8) {
        if byte & 0x10 != 0 {
            let (is_cascaded, has_icw4) = (byte & 2 == 0, byte & 1 != 0);
            let awaited_words = 1 | u8::from(is_cascaded) << 1 | u8::from(has_icw4) << 2;
            *self = Pic { imr: 0, awaited_words, ..Pic::default() };
        } else if byte & 0x08 != 0 {
            self.reads_isr = if byte & 2 != 0 { byte & 1 != 0 } else { self.reads_isr };
        } else if byte & 0x20 != 0 {
            let is_specific = byte & 0x40 != 0;
            self.isr &= if is_specific { !(1 << (byte & 7)) } else { self.isr.wrapping_sub(1) };
        }
    }

    /// Port `21`.
    pub fn write_data(&mut self, byte: u8) {
        match self.awaited_words.trailing_zeros() {
            0 => self.first_vector = byte & 0xf8,
            1 => {}
            2 => self.is_auto_eoi = byte & 2 != 0,
            _ => self.imr = byte,
        }
        self.awaited_words &= self.awaited_words.wrapping_sub(1);
    }
}
