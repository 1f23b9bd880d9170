//! The IBM VGA at register level: its 256-colour, 16-colour and text modes.
//!
//! ```text
//! CPU -> sequencer, graphics controller -> four planes -> attribute controller -> DAC -> picture
//!                                              ^
//!                                   CRTC: when, and from where
//! ```
//!
//! A [`Vga`] is plain state that can be cloned, with no clock, thread or I/O of its own. Write its
//! ports and memory through [`VgaBus`](bus::VgaBus), and let time pass with
//! [`Bus::run`](bus::Bus::run). Any value in any register is legal.
//!
//! ```
//! use rasterbox_vga::Vga;
//! use rasterbox_vga::bus::{Bus, VgaBus, Wait, port};
//!
//! let mut vga = Vga::new(); // mode 13h, as the BIOS leaves it
//! vga.fill(port::VIDEO_MEMORY, 320 * 200, 1); // colour 1 is blue
//!
//! // Half-way down the screen, make colour 1 red.
//! vga.run(Wait::Line(200), u32::MAX);
//! vga.out(port::DAC_WRITE_INDEX, 1);
//! for level in [63, 0, 0] {
//!     vga.out(port::DAC_DATA, level);
//! }
//!
//! let picture = vga.run_frame();
//! assert_eq!((picture.width(), picture.height()), (320, 400));
//! assert_eq!(picture.pixel(0, 199), 0x0000aa);
//! assert_eq!(picture.pixel(0, 200), 0xff0000);
//! ```
//!
//! Each scan line is drawn whole as its first pixel is due.
#![warn(missing_docs)]

mod attribute;
mod beam;
mod crtc;
mod dac;
mod dots;
mod graphics;
mod host;
mod inspect;
mod memory;
mod palette;
mod ports;
mod scanout;
mod sequencer;
mod vga;

pub use bus;
pub use inspect::{PixelSource, Unit};
pub use palette::bios_colour;
pub use vga::Vga;
