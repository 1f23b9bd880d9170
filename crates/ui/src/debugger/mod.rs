//! The debugger view: a tool bar, panes that the user arranges, and a status line.
//!
//! ```text
//! view -> tiles (where each pane is) -> panes, a file each -> desk
//!   ^                                                           |
//!   +------------------ serving <- requests <-------------------+
//! ```
//!
//! Panes only look at the model. They ask for changes, which `serving` then carries out.

mod action;
mod arrangement;
mod colour;
mod desk;
mod help;
mod pane;
mod panes;
mod request;
mod tiles;
mod toolbar;
mod view;
mod widgets;

pub use view::Debugger;
