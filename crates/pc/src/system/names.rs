//! The names of calls that the stand-in lacks, for the message that stops a program.

pub fn refusal(vector: u8, ax: u16) -> String {
    format!("the program calls {}, which is not emulated", describe(vector, ax))
}

/// As in `int 21h, function 4bh (run another program)`.
fn describe(vector: u8, ax: u16) -> String {
    let [al, ah] = ax.to_le_bytes();
    let name = match (vector, ah) {
        (0x10, 0x00) => &format!("set video mode {:02x}h", al & 0x7f),
        (0x10, 0x4f) => "VESA graphics",
        (0x10, _) => "video BIOS",
        (0x13, _) => "disk BIOS",
        (0x14, _) => "serial port BIOS",
        (0x15, 0x87) => "copy extended memory",
        (0x15, 0x89) => "switch to protected mode",
        (0x17, _) => "printer BIOS",
        (0x21, 0x03 | 0x04) => "serial port",
        (0x21, 0x05) => "print on paper",
        (0x21, 0x0f..=0x17 | 0x21..=0x24 | 0x27 | 0x28) => "files by control blocks",
        (0x21, 0x1b | 0x1c | 0x1f | 0x32) => "drive parameters",
        (0x21, 0x26 | 0x55) => "make a process",
        (0x21, 0x4b) => "run another program",
        (0x21, 0x4e) => "search for files with wildcards",
        (0x21, 0x52) => "DOS's own tables",
        (0x21, 0x5c) => "lock a file",
        (0x21, 0x5d..=0x5f) => "network",
        (0x21, 0x60) => "true name of a file",
        (0x21, _) => "DOS",
        (0x25, _) => "read disk sectors",
        (0x26, _) => "write disk sectors",
        (0x2e, _) => "run a command",
        (0x31, _) => "DPMI",
        (0x67, _) => "expanded memory",
        (0x33, _) => return format!("int 33h, function {ax:04x}h (mouse driver)"),
        (0x34..=0x3e, _) => return format!("int {vector:02x}h (x87 emulator)"),
        (0x3f, _) => return "int 3fh (overlay manager)".into(),
        _ => return format!("int {vector:02x}h (no handler is installed)"),
    };
    format!("int {vector:02x}h, function {ah:02x}h ({name})")
}
