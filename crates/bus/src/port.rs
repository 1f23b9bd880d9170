//! The VGA's I/O ports and the indexed registers behind them.

/// Where video memory appears in mode 13h.
pub const VIDEO_MEMORY: u32 = 0xa_0000;

/// Attribute controller: an index and a value in turn.
pub const ATTRIBUTE: u16 = 0x3c0;
/// Reads the selected attribute register.
pub const ATTRIBUTE_READ: u16 = 0x3c1;
/// Writes the miscellaneous output register.
pub const MISC_OUTPUT: u16 = 0x3c2;
/// Sequencer index; its data is the next port.
pub const SEQUENCER: u16 = 0x3c4;
/// ANDed with each pixel on its way to the DAC.
pub const PEL_MASK: u16 = 0x3c6;
/// The colour to read next.
pub const DAC_READ_INDEX: u16 = 0x3c7;
/// The colour to write next.
pub const DAC_WRITE_INDEX: u16 = 0x3c8;
/// Red, green and blue in turn, 6 bits each.
pub const DAC_DATA: u16 = 0x3c9;
/// Reads the miscellaneous output register.
pub const MISC_OUTPUT_READ: u16 = 0x3cc;
/// Graphics controller index; its data is the next port.
pub const GRAPHICS: u16 = 0x3ce;
/// CRT controller index; its data is the next port.
pub const CRTC: u16 = 0x3d4;
/// Retrace status. Reading it makes [`ATTRIBUTE`] expect an index.
pub const INPUT_STATUS: u16 = 0x3da;

/// In [`INPUT_STATUS`]: the beam is outside the displayed area.
pub const STATUS_BLANK: u8 = 0x01;
/// In [`INPUT_STATUS`]: vertical retrace is under way.
pub const STATUS_RETRACE: u8 = 0x08;

macro_rules! indexed {
    ($(#[$doc:meta])* $unit:ident: $($name:ident = $index:literal,)*) => {
        $(#[$doc])*
        pub mod $unit {
            $(
                #[doc = concat!("The register at index `", stringify!($index), "`.")]
                pub const $name: u8 = $index;
            )*

            /// Every register's name and index.
            pub const ALL: &[(&str, u8)] = &[$((stringify!($name), $index),)*];
        }
    };
}

indexed! {
    /// Registers behind [`SEQUENCER`].
    sequencer:
    RESET = 0x00,
    CLOCKING_MODE = 0x01,
    MAP_MASK = 0x02,
    CHARACTER_MAP = 0x03,
    MEMORY_MODE = 0x04,
}

indexed! {
    /// Registers behind [`GRAPHICS`].
    graphics:
    SET_RESET = 0x00,
    ENABLE_SET_RESET = 0x01,
    COLOR_COMPARE = 0x02,
    DATA_ROTATE = 0x03,
    READ_MAP = 0x04,
    MODE = 0x05,
    MISCELLANEOUS = 0x06,
    COLOR_DONT_CARE = 0x07,
    BIT_MASK = 0x08,
}

indexed! {
    /// Registers behind [`CRTC`].
    crtc:
    HORIZONTAL_TOTAL = 0x00,
    HORIZONTAL_DISPLAY_END = 0x01,
    START_HORIZONTAL_BLANK = 0x02,
    END_HORIZONTAL_BLANK = 0x03,
    START_HORIZONTAL_RETRACE = 0x04,
    END_HORIZONTAL_RETRACE = 0x05,
    VERTICAL_TOTAL = 0x06,
    OVERFLOW = 0x07,
    PRESET_ROW_SCAN = 0x08,
    MAXIMUM_SCAN_LINE = 0x09,
    CURSOR_START = 0x0a,
    CURSOR_END = 0x0b,
    START_ADDRESS_HIGH = 0x0c,
    START_ADDRESS_LOW = 0x0d,
    CURSOR_HIGH = 0x0e,
    CURSOR_LOW = 0x0f,
    VERTICAL_RETRACE_START = 0x10,
    VERTICAL_RETRACE_END = 0x11,
    VERTICAL_DISPLAY_END = 0x12,
    OFFSET = 0x13,
    UNDERLINE_LOCATION = 0x14,
    START_VERTICAL_BLANK = 0x15,
    END_VERTICAL_BLANK = 0x16,
    MODE_CONTROL = 0x17,
    LINE_COMPARE = 0x18,
}

indexed! {
    /// Registers behind [`ATTRIBUTE`], after the 16 of its palette.
    attribute:
    MODE_CONTROL = 0x10,
    OVERSCAN_COLOR = 0x11,
    COLOR_PLANE_ENABLE = 0x12,
    PEL_PANNING = 0x13,
    COLOR_SELECT = 0x14,
}
