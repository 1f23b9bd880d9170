//! `rasterbox convert`: a picture as PNG, or as bitplanes and a palette for an assembler.

use std::fmt::Write;
use std::path::{Path, PathBuf, absolute};

use bus::{Model, custom};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use copper::List;
use drivers::chunky::palette;
use picture::{Fit, Indexed, Picture, Reduction};
use scene::Location;

use crate::arguments::number;
use crate::failure::{Failure, Outcome};
use crate::output::{self, Output};
use crate::{library, terminal};

/// Where the usual screen starts.
const FIRST_LINE: u16 = 0x2c;
/// With all of the overscan.
const WIDEST_LORES: usize = 384;

#[derive(clap::Args)]
pub struct Args {
    /// A PNG, GIF, JPEG, BMP, PCX or IFF file
    #[arg(value_hint = ValueHint::FilePath)]
    picture: PathBuf,
    /// OUT.png, or OUT.bpl for raw bitplanes
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Scale to this size
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// How to fit a size of another shape [default: stretch]
    #[arg(long, requires = "size", ignore_case = true, value_parser = fit())]
    fit: Option<Fit>,
    /// Reduce to at most this many colours
    #[arg(long, alias = "colours", value_name = "N", value_parser = colors)]
    colors: Option<usize>,
    /// Dither when reducing
    #[arg(long)]
    dither: bool,
    /// Keep to this machine's colours: ocs has 32 of 12 bits, aga and vga have 256
    #[arg(long, value_name = "vga|ocs|aga")]
    machine: Option<Model>,
    /// Write every plane of a row before the next row
    #[arg(long)]
    interleaved: bool,
    /// Where the palette of bitplanes goes, as copper source [default: OUT.palette.s]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let write = match output::extension(&args.output).as_str() {
        "png" if args.interleaved || args.palette.is_some() => {
            return wrong_call("--interleaved and --palette are for bitplanes: OUT.bpl");
        }
        "bpl" if args.machine == Some(Model::Vga) => {
            return wrong_call("bitplanes are for ocs or aga, not for vga");
        }
        "png" => write_png,
        "bpl" => write_bitplanes,
        _ => {
            return wrong_call(&format!("{}: OUT must end in .png or .bpl", args.output.display()));
        }
    };
    if args.machine == Some(Model::Ocs) && args.colors > Some(32) {
        return wrong_call("ocs has 32 colour registers, so --colors must be from 1 to 32");
    }
    output::spare(std::slice::from_ref(&args.picture), &args.output)?;
    let mut picture = scene::read_picture(&Location::new(&args.picture), &library())?;
    if let Some((width, height)) = args.size {
        picture = picture.fit(width, height, args.fit.unwrap_or(Fit::Stretch));
    }
    write(args, &picture)
}

fn wrong_call(message: &str) -> Outcome {
    Err(Failure::wrong_call(message))
}

fn reduce(args: &Args, picture: &Picture, model: Model) -> Indexed {
    let reduction = match model {
        Model::Ocs => Reduction::to(args.colors.unwrap_or(32)).twelve_bit(),
        _ => Reduction::to(args.colors.unwrap_or(256)),
    };
    picture.reduce(reduction.dither(args.dither))
}

fn write_png(args: &Args, picture: &Picture) -> Outcome {
    let picture = match (args.machine, args.colors) {
        (None, None) => picture.clone(),
        (model, _) => reduce(args, picture, model.unwrap_or(Model::Aga)).into(),
    };
    output::write(&args.output, &picture.to_png())
}

fn write_bitplanes(args: &Args, picture: &Picture) -> Outcome {
    let sliced = picture.sliced().filter(|_| args.colors.is_none());
    let is_ocs_picture = match (args.colors, picture.indexed(), picture.ham()) {
        (Some(colors), ..) => colors <= 32,
        _ if let Some(sliced) = sliced => sliced.suits_ocs(),
        (_, Some(indexed), _) => indexed.planes() <= 5 || indexed.is_half_brite(),
        (.., ham) => matches!(ham, Some((_, 6))),
    };
    let model = args.machine.unwrap_or(if is_ocs_picture { Model::Ocs } else { Model::Aga });
    let sliced = sliced.filter(|sliced| model == Model::Aga || sliced.suits_ocs());
    let (pixels, planes, mode) = match (args.colors, picture.indexed(), picture.ham()) {
        _ if let Some(sliced) = sliced => {
            let mode = match (sliced.is_ham, sliced.is_half_brite) {
                (true, _) => ", hold-and-modify with a palette for each row",
                (_, true) => ", extra half-brite with a palette for each row",
                _ => ", with a palette for each row",
            };
            (sliced.codes.clone(), sliced.planes, mode)
        }
        (None, _, Some((codes, planes))) if planes == 6 || model == Model::Aga => {
            (codes.clone(), planes, ", hold-and-modify")
        }
        (None, Some(indexed), _) if model == Model::Ocs && indexed.is_half_brite() => {
            (indexed.clone(), 6, ", extra half-brite")
        }
        _ => {
            let pixels = reduce(args, picture, model);
            let planes = pixels.planes();
            (pixels, planes, "")
        }
    };
    let layout = if args.interleaved { "interleaved" } else { "one after another" };
    let summary = format!(
        "{} x {} for {model}{mode}: {planes} plane(s), {layout}, {} bytes a row",
        pixels.width,
        pixels.height,
        pixels.row_bytes()
    );
    let palette_path = args.palette.clone().unwrap_or(args.output.with_extension("palette.s"));
    if absolute(&palette_path).ok() == absolute(&args.output).ok() {
        return wrong_call("the palette and the bitplanes need a file each");
    }
    output::spare(std::slice::from_ref(&args.picture), &palette_path)?;
    // Both are opened before either is replaced.
    let (bitplanes, palette) = (Output::create(&args.output)?, Output::create(&palette_path)?);
    bitplanes.finish_with(&pixels.to_bitplanes(planes, args.interleaved))?;
    let mut list = List::default();
    match sliced {
        Some(sliced) => {
            let is_hires = pixels.width > WIDEST_LORES;
            drivers::planar::set_row_colours(&mut list, model, sliced, FIRST_LINE, is_hires);
        }
        None => {
            let colors: Vec<u32> = pixels.palette.iter().copied().map(palette::join).collect();
            drivers::planar::set_colours(&mut list, model, 0, &colors);
        }
    }
    palette.finish_with(palette_source(&args.output, &summary, &list).as_bytes())?;
    terminal::print(format!("{}: {summary}", args.output.display()))?;
    terminal::print(format!("{}: its palette", palette_path.display()))
}

/// The instructions that load the palette, to `include` in a copper list.
fn palette_source(bitplanes: &Path, summary: &str, list: &List) -> String {
    let name = host::printable_line(&bitplanes.file_name().unwrap_or_default().to_string_lossy());
    let mut source = format!("; The palette of {name}\n; {summary}\n");
    for &[register, value] in list.words().as_chunks().0 {
        let name =
            if register % 2 == 1 { "WAIT" } else { custom::name(register).unwrap_or_default() };
        _ = writeln!(source, "\tdc.w\t${register:04x},${value:04x}\t; {name}");
    }
    source
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = text.split_once(['x', 'X']).ok_or("expected a size such as 320x256")?;
    picture::checked_size(number(width)?, number(height)?).map_err(|error| error.to_string())
}

fn colors(text: &str) -> Result<usize, String> {
    Some(number(text)?).filter(|n| (1..=256).contains(n)).ok_or("it must be from 1 to 256".into())
}

fn fit() -> impl TypedValueParser<Value = Fit> {
    PossibleValuesParser::new(Fit::NAMES.map(|(name, _)| name)).map(|chosen| {
        let found = Fit::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        found.expect("clap has checked the name").1
    })
}
