//! Just enough of a 68000 assembler to write the player in Rust. Operands go source first, as in
//! Motorola's syntax: `code.mov(Word, D0, Next(A1))` is `move.w d0,(a1)+`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Byte = 0,
    Word = 1,
    Long = 2,
}

/// A place in the code, which may be used before it is [`put`](Code::put).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AddressRegister(u16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DataRegister(u16);

pub const D0: DataRegister = DataRegister(0);
pub const D1: DataRegister = DataRegister(1);
pub const D2: DataRegister = DataRegister(2);
pub const D3: DataRegister = DataRegister(3);
pub const D4: DataRegister = DataRegister(4);
pub const D5: DataRegister = DataRegister(5);
pub const D6: DataRegister = DataRegister(6);
pub const D7: DataRegister = DataRegister(7);
pub const A0: AddressRegister = AddressRegister(0);
pub const A1: AddressRegister = AddressRegister(1);
pub const A2: AddressRegister = AddressRegister(2);
pub const A3: AddressRegister = AddressRegister(3);
pub const A4: AddressRegister = AddressRegister(4);
pub const A5: AddressRegister = AddressRegister(5);
pub const A6: AddressRegister = AddressRegister(6);
pub const SP: AddressRegister = AddressRegister(7);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    /// `d0`
    Data(DataRegister),
    /// `a0`
    Address(AddressRegister),
    /// `(a0)`
    At(AddressRegister),
    /// `(a0)+`
    Next(AddressRegister),
    /// `12(a0)`
    Field(i16, AddressRegister),
    /// `(a0,d0.w)`
    Indexed(AddressRegister, DataRegister),
    /// `$bfe001`
    Absolute(u32),
    /// `label(pc)`
    Near(Label),
    /// `#12`
    Value(u32),
}

impl From<DataRegister> for Operand {
    fn from(register: DataRegister) -> Self {
        Operand::Data(register)
    }
}

impl From<AddressRegister> for Operand {
    fn from(register: AddressRegister) -> Self {
        Operand::Address(register)
    }
}

impl Operand {
    /// The mode and register fields.
    fn fields(self) -> (u16, u16) {
        match self {
            Operand::Data(register) => (0, register.0),
            Operand::Address(register) => (1, register.0),
            Operand::At(register) => (2, register.0),
            Operand::Next(register) => (3, register.0),
            Operand::Field(_, register) => (5, register.0),
            Operand::Indexed(register, _) => (6, register.0),
            Operand::Absolute(_) => (7, 1),
            Operand::Near(_) => (7, 2),
            Operand::Value(_) => (7, 4),
        }
    }
}

/// When a branch is taken. After `cmp a,b` it tells how `b` stands to `a`, without signs.
#[derive(Clone, Copy)]
pub enum When {
    Always = 0,
    Higher = 2,
    NotLower = 4,
    Lower = 5,
    NotZero = 6,
    Zero = 7,
    NotNegative = 10,
}

#[derive(Default)]
pub struct Code {
    words: Vec<u16>,
    labels: Vec<Option<usize>>,
    /// The words that will hold the distance to a label.
    distances: Vec<(usize, Label)>,
}

impl Code {
    pub fn labels<const N: usize>(&mut self) -> [Label; N] {
        [(); N].map(|()| {
            self.labels.push(None);
            Label(self.labels.len() - 1)
        })
    }

    pub fn put(&mut self, label: Label) {
        self.labels[label.0] = Some(self.length());
    }

    /// A new label at this place.
    pub fn here(&mut self) -> Label {
        let [label] = self.labels();
        self.put(label);
        label
    }

    /// Bytes so far.
    pub fn length(&self) -> usize {
        2 * self.words.len()
    }

    pub fn pad_to(&mut self, length: usize) {
        assert!(self.length() <= length, "{} bytes of code overflow {length}", self.length());
        self.words.resize(length / 2, 0);
    }

    pub fn finish(mut self) -> Vec<u8> {
        for (index, label) in self.distances {
            let target = self.labels[label.0].expect("every label is put somewhere");
            let distance = i16::try_from(target as isize - 2 * index as isize);
            self.words[index] = distance.expect("the code is shorter than 32 KiB") as u16;
        }
        self.words.iter().flat_map(|word| word.to_be_bytes()).collect()
    }

    pub fn mov(&mut self, size: Size, from: impl Into<Operand>, to: impl Into<Operand>) {
        match (from.into(), to.into()) {
            (Operand::Value(small @ 0..128), Operand::Data(to)) if size == Size::Long => {
                self.words.push(0x7000 | to.0 << 9 | small as u16);
            }
            (from, to) => {
                let (mode, register) = to.fields();
                let size_bits = [0x1000, 0x3000, 0x2000][size as usize];
                self.emit(size_bits | register << 9 | mode << 6, size, from);
                self.extend(size, to);
            }
        }
    }

    pub fn lea(&mut self, place: Operand, to: AddressRegister) {
        self.emit(0x41c0 | to.0 << 9, Size::Long, place);
    }

    pub fn add(&mut self, size: Size, from: impl Into<Operand>, to: impl Into<Operand>) {
        self.combine([0xd000, 0x0600], Some(0x5000), size, from.into(), to.into());
    }

    pub fn sub(&mut self, size: Size, from: impl Into<Operand>, to: impl Into<Operand>) {
        self.combine([0x9000, 0x0400], Some(0x5100), size, from.into(), to.into());
    }

    pub fn cmp(&mut self, size: Size, from: impl Into<Operand>, to: impl Into<Operand>) {
        self.combine([0xb000, 0x0c00], None, size, from.into(), to.into());
    }

    pub fn and(&mut self, size: Size, from: impl Into<Operand>, to: DataRegister) {
        self.combine([0xc000, 0x0200], None, size, from.into(), to.into());
    }

    pub fn or(&mut self, size: Size, from: impl Into<Operand>, to: DataRegister) {
        self.combine([0x8000, 0x0000], None, size, from.into(), to.into());
    }

    pub fn eor(&mut self, size: Size, from: DataRegister, to: DataRegister) {
        self.emit(0xb100 | from.0 << 9 | (size as u16) << 6, size, to.into());
    }

    /// `bits` is from 1 to 8.
    pub fn lsl(&mut self, size: Size, bits: u16, register: DataRegister) {
        self.words.push(0xe108 | (bits % 8) << 9 | (size as u16) << 6 | register.0);
    }

    /// `bits` is from 1 to 8.
    pub fn lsr(&mut self, size: Size, bits: u16, register: DataRegister) {
        self.words.push(0xe008 | (bits % 8) << 9 | (size as u16) << 6 | register.0);
    }

    pub fn swap(&mut self, register: DataRegister) {
        self.words.push(0x4840 | register.0);
    }

    pub fn tst(&mut self, size: Size, operand: impl Into<Operand>) {
        self.emit(0x4a00 | (size as u16) << 6, size, operand.into());
    }

    /// Tests a bit of a register, or of a byte in memory.
    pub fn btst(&mut self, bit: u16, operand: impl Into<Operand>) {
        self.emit_with(0x0800, &[bit], Size::Byte, operand.into());
    }

    pub fn branch(&mut self, when: When, to: Label) {
        self.words.push(0x6000 | (when as u16) << 8);
        self.distance_to(to);
    }

    /// Counts the register's low word down, and branches unless that makes it -1.
    pub fn dbra(&mut self, counter: DataRegister, to: Label) {
        self.words.push(0x51c8 | counter.0);
        self.distance_to(to);
    }

    pub fn jmp(&mut self, to: Operand) {
        self.emit(0x4ec0, Size::Long, to);
    }

    pub fn jsr(&mut self, to: Operand) {
        self.emit(0x4e80, Size::Long, to);
    }

    pub fn rts(&mut self) {
        self.words.push(0x4e75);
    }

    /// `movem.w (from)+,registers`
    pub fn load_words(&mut self, from: AddressRegister, registers: &[Operand]) {
        let bit = |(mode, number): (u16, u16)| 1 << (8 * mode + number);
        let mask = registers.iter().map(|register| bit(register.fields())).sum();
        self.emit_with(0x4c80, &[mask], Size::Word, Operand::Next(from));
    }

    /// `movem.l d0-d6/a0-a1,-(sp)`
    pub fn save_registers(&mut self) {
        self.words.extend([0x48e7, 0xfec0]);
    }

    /// `movem.l (sp)+,d0-d6/a0-a1`
    pub fn restore_registers(&mut self) {
        self.words.extend([0x4cdf, 0x037f]);
    }

    /// `move.w #$2700,sr`
    pub fn mask_interrupts(&mut self) {
        self.words.extend([0x46fc, 0x2700]);
    }

    /// An operation has a form that ends in a register and one that starts with a value. Some have
    /// a quick one too, for values from 1 to 8.
    fn combine(
        &mut self,
        [to_register, from_value]: [u16; 2],
        quick: Option<u16>,
        size: Size,
        from: Operand,
        to: Operand,
    ) {
        let size_bits = (size as u16) << 6;
        match (from, to, quick) {
            (Operand::Value(small @ 1..=8), _, Some(quick)) => {
                self.emit(quick | (small as u16 % 8) << 9 | size_bits, size, to);
            }
            (_, Operand::Address(to), _) => {
                let size_bits = if size == Size::Long { 0x1c0 } else { 0x0c0 };
                self.emit(to_register | to.0 << 9 | size_bits, size, from);
            }
            (Operand::Value(value), ..) => {
                self.emit_with(from_value | size_bits, &value_words(size, value), size, to);
            }
            (_, Operand::Data(to), _) => self.emit(to_register | to.0 << 9 | size_bits, size, from),
            _ => panic!("the player has no use for this form"),
        }
    }

    fn emit(&mut self, opcode: u16, size: Size, operand: Operand) {
        self.emit_with(opcode, &[], size, operand);
    }

    /// `between` goes after the opcode and before the operand's own words.
    fn emit_with(&mut self, opcode: u16, between: &[u16], size: Size, operand: Operand) {
        let (mode, register) = operand.fields();
        self.words.push(opcode | mode << 3 | register);
        self.words.extend(between);
        self.extend(size, operand);
    }

    fn extend(&mut self, size: Size, operand: Operand) {
        match operand {
            Operand::Field(offset, _) => self.words.push(offset as u16),
            Operand::Indexed(_, index) => self.words.push(index.0 << 12),
            Operand::Absolute(address) => self.words.extend(value_words(Size::Long, address)),
            Operand::Value(value) => self.words.extend(value_words(size, value)),
            Operand::Near(label) => self.distance_to(label),
            _ => {}
        }
    }

    fn distance_to(&mut self, label: Label) {
        self.distances.push((self.words.len(), label));
        self.words.push(0);
    }
}

fn value_words(size: Size, value: u32) -> Vec<u16> {
    match size {
        Size::Long => vec![(value >> 16) as u16, value as u16],
        _ => vec![value as u16],
    }
}

#[cfg(test)]
mod tests {
    use super::Operand::*;
    use super::Size::*;
    use super::*;

    /// The words are vasm's.
    #[test]
    fn every_form_is_encoded_as_an_assembler_does() {
        let mut code = Code::default();
        let top = code.here();
        code.mov(Long, Value(5), D3);
        code.mov(Word, Value(0x7fff), Field(0x96, A6));
        code.mov(Byte, D0, Absolute(0xbf_d100));
        code.mov(Long, Next(A0), Indexed(A1, D2));
        code.lea(Near(top), A4);
        code.add(Long, Value(8), D5);
        code.sub(Long, D3, A4);
        code.cmp(Word, Value(0x4489), At(A0));
        code.and(Long, D5, D0);
        code.or(Word, D0, D3);
        code.eor(Long, D1, D4);
        code.lsl(Long, 8, D6);
        code.lsr(Byte, 4, D0);
        code.swap(D7);
        code.tst(Word, Field(2, A6));
        code.btst(6, Field(2, A6));
        code.branch(When::NotZero, top);
        code.dbra(D1, top);
        code.jsr(Field(-30, A6));
        code.jmp(Indexed(A5, D0));
        code.save_registers();
        code.restore_registers();
        code.mask_interrupts();
        code.rts();
        code.load_words(A0, &[Data(D0), Data(D7), Address(A1)]);
        let hex: String = code.finish().iter().map(|byte| format!("{byte:02x}")).collect();
        let expected = "76053d7c7fff009613c000bfd1002398200049faffec508599c30c504489c0858640b384\
                        e18ee80848474a6e0002082e000600026600ffca51c9ffc64eaeffe24ef5000048e7fec0\
                        4cdf037f46fc27004e754c980281";
        assert_eq!(hex, expected);
    }
}
