//! `rasterbox profile rotozoom --cache`: a Pentium's cache misses at each angle, in each order.

use std::fmt::Write;
use std::path::Path;

use effects::classic::rotozoom::{self, BLOCKS, cache};
use scene::Scene;

use super::chart::{Chart, Curve};
use crate::failure::{Failure, Outcome};
use crate::{output, terminal};

const COLOURS: [u32; 4] = [0xff5870, 0x40d890, 0x48b0ff, 0xffc848];

pub fn run(scene: &Scene, target: Option<&Path>) -> Outcome {
    if scene.effect() != Some(rotozoom::EFFECT.name) {
        let name = scene.name();
        return Err(Failure::wrong_call(format!(
            "--cache is for a rotozoom, and {name} is not one"
        )));
    }
    let extension = target.map(output::extension);
    if !matches!(extension.as_deref(), None | Some("png" | "svg")) {
        return Err(Failure::wrong_call("the name of the plot must end in .png or .svg"));
    }
    target.map_or(Ok(()), |target| output::spare(&scene.files(), target))?;

    let curve = |((_, block), colour)| Curve {
        name: if block == 0 { "scan lines".into() } else { format!("{block} x {block}") },
        colour,
        values: (0..=360).map(|degrees| cache::misses(degrees.into(), block)).collect(),
    };
    let chart = Chart {
        title: "Rotozoom: Pentium data cache misses in a frame",
        across: ("angle in degrees", 45),
        up: 8000,
        curves: BLOCKS.into_iter().zip(COLOURS).map(curve).collect(),
    };
    if let Some(target) = target {
        let is_svg = extension.as_deref() == Some("svg");
        let bytes = if is_svg {
            chart.to_svg().into_bytes()
        } else {
            debug::pictures::png(&chart.to_picture()).map_err(Failure::new)?
        };
        output::write(target, &bytes)?;
    }
    terminal::print(table(&chart.curves))
}

fn table(curves: &[Curve]) -> String {
    let mut text = "Cache misses in a frame of 320 x 200 at zoom 1, from a texture of 256 x 256.\n\
                    The cache is a Pentium's: 8 KiB, 2-way, 32-byte lines, cold at each frame.\n"
        .to_owned();
    let mut row = |label: &str, cell: &dyn Fn(&Curve) -> String| {
        let cells: String = curves.iter().map(|curve| format!("{:>12}", cell(curve))).collect();
        _ = write!(text, "\n{label:>7}{cells}");
    };
    row("degrees", &|curve| curve.name.clone());
    for degrees in (0..=180).step_by(15) {
        row(&degrees.to_string(), &|curve| curve.values[degrees].to_string());
    }
    row("worst", &|curve| curve.values.iter().max().unwrap_or(&0).to_string());
    text
}
