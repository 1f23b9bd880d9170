//! Makes the depth pictures of the `relief` scenes: a lamp and a car.
//!
//! `cargo run -p rasterbox-effects --example depth_pictures -- roms/pictures`

mod car;
mod lamp;
mod solid;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write in")?);
    solid::depth_picture(lamp::distance, &lamp::VIEW).save(folder.join("lamp.png"))?;
    solid::depth_picture(car::distance, &car::VIEW).save(folder.join("car.png"))?;
    Ok(())
}
