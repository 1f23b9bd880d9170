//! Decoding, fitting and reducing.

mod damage;
mod fitting;
mod formats;
mod iff;
mod real_files;
mod reducing;

/// Colour numbers below `colors`, in a pattern with both runs and changes.
fn pattern(width: usize, height: usize, colors: usize) -> Vec<u8> {
    let index = |x: usize, y: usize| if y.is_multiple_of(2) { x * 7 + y } else { x / 9 + y * 5 };
    (0..width * height).map(|at| (index(at % width, at / width) % colors) as u8).collect()
}

/// A palette whose first two colours are the same, so that only indices tell them apart.
fn palette(colors: usize) -> Vec<[u8; 3]> {
    (0..colors).map(|n| n.max(1) as u8).map(|n| [n, n.wrapping_mul(37), !n]).collect()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
