//! Makes the pictures that the Amiga scenes use: two depth pictures and a poster.
//!
//! `cargo run -p rasterbox-effects --example amiga_pictures -- roms/pictures`

mod car;
mod lamp;
mod poster;
mod solid;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write in")?);
    solid::depth_picture(lamp::distance, &lamp::VIEW).save(folder.join("lamp.png"))?;
    solid::depth_picture(car::distance, &car::VIEW).save(folder.join("car.png"))?;
    poster::paint().save(folder.join("poster.png"))?;
    Ok(())
}
