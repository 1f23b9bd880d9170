//! Just enough machine code to write the tests' programs without an assembler.

pub const AX: u8 = 0;
pub const CX: u8 = 1;
pub const DX: u8 = 2;
pub const BX: u8 = 3;
pub const SI: u8 = 6;
pub const DI: u8 = 7;

pub const SPIN: &[u8] = &[0xeb, 0xfe];
pub const RET: &[u8] = &[0xc3];
pub const IRET: &[u8] = &[0xcf];
pub const STOSW: &[u8] = &[0xab];

/// Where [`with_data`] puts its data, and where programs leave their results.
pub const DATA: u16 = 0x400;
pub const RESULTS: u16 = 0x800;

pub fn mov(register: u8, value: u16) -> Vec<u8> {
    [&[0xb8 + register][..], &value.to_le_bytes()].concat()
}

pub fn inc(register: u8) -> Vec<u8> {
    vec![0x40 + register]
}

pub fn int(vector: u8, ax: u16) -> Vec<u8> {
    [mov(AX, ax), vec![0xcd, vector]].concat()
}

/// It changes AL.
pub fn out(port: u8, value: u8) -> Vec<u8> {
    vec![0xb0, value, 0xe6, port]
}

/// Points a vector at [`DATA`].
pub fn hook(vector: u8) -> Vec<u8> {
    [mov(DX, DATA), int(0x21, 0x2500 + u16::from(vector))].concat()
}

pub fn forever(body: &[&[u8]]) -> Vec<u8> {
    let body = body.concat();
    [&body[..], &[0xeb, (-2 - body.len() as i8) as u8]].concat()
}

pub fn with_data(code: &[&[u8]], data: &[&[u8]]) -> Vec<u8> {
    let mut file = code.concat();
    file.resize(usize::from(DATA - 0x100), 0);
    [file, data.concat()].concat()
}
