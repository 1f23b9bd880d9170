//! Writes the built-in tunes: `cargo run -p rasterbox-music --example tunes -- roms`.

mod instruments;
mod score;
mod songs;

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    for (name, song) in songs::ALL {
        std::fs::write(folder.join(name), song.module().to_bytes())?;
    }
    Ok(())
}
