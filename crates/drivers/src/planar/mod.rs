//! Drivers for the Amiga's bitplanes, copper and blitter.
//!
//! A program calls [`take_over`], allocates [`Bitmap`]s and [`CopperLists`], and then each frame
//! draws in the hidden bitmap with the [`Blitter`], builds a list that shows it, and calls
//! [`CopperLists::show`].

mod bitmap;
mod blitter;
mod display;
mod line;
mod lists;
mod polygon;
mod row_colours;
mod sprites;
mod stamp;
mod visible;

pub use bitmap::{Bitmap, ChipRam};
pub use blitter::{Blitter, Rectangle, minterm};
pub use display::{BETWEEN_LINES, Display, rgb12, set_colours, take_over};
pub use line::Ink;
pub use lists::CopperLists;
pub use polygon::{Edge, Point, outline};
pub use row_colours::set_row_colours;
pub use sprites::{SPRITE_CHANNELS, Sprite, SpriteImage, Sprites};
pub use stamp::Stamp;
pub use visible::{Face, visible_edges};
