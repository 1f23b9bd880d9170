//! Scenes: reads a scene file or a bare program file, and joins the program to a machine.
//!
//! ```text
//! Request -> Scene::load -> Scene::start -> Session::run_frame -> Frame -> View
//! ```
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod document;
mod error;
mod files;
mod library;
mod load;
mod part;
mod programs;
mod save;
mod scene;
mod schema;
mod session;
mod soundtrack;
mod templates;
mod values;
mod view;

pub use error::Error;
pub use files::Location;
pub use library::Library;
pub use load::Request;
pub use part::Part;
pub use programs::assembly::{assemble_data, assemble_program};
pub use programs::read_picture;
pub use scene::Scene;
pub use schema::schema;
pub use session::Session;
pub use templates::Template;
pub use view::View;
