//! A picture as a scene's program: it is shown as faithfully as the machine can, with its cycles.

use std::rc::Rc;

use bus::custom::{BPL1MOD, BPL2MOD, BPLCON0, BPLCON2, COPJMP1, DDFSTOP, DDFSTRT};
use bus::{AmigaCpu, AnyCpu, Model, Program, ProgramError};
use copper::List;
use drivers::Context;
use drivers::chunky::{self, Screen, palette};
use drivers::planar::{self, CopperLists, Display};
use drivers::settings::{Setting, Settings};
use picture::{Fit, Indexed, Picture, Reduction, Sliced};

use super::{FileKind, Loaded, Refusal, Source};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Library, Location};

pub(super) const KIND: FileKind = FileKind {
    key: "picture",
    help: "A picture to show, with its colour cycling.",
    extensions: picture::EXTENSIONS,
    load,
};

const BPLCON0_HIRES: u16 = 0x8000;
const BPLCON0_HAM: u16 = 0x0800;
const BPLCON0_COLOR: u16 = 0x0200;
/// AGA's fourth bit of the plane count.
const BPLCON0_BPU3: u16 = 0x0010;

/// Room for the display's registers and both halves of 256 colours, and those of each row.
const LIST_INSTRUCTIONS: u32 = 600;
const ROW_INSTRUCTIONS: u32 = 34;

struct Show(Rc<Picture>);

fn load(location: &Location, _: &Document, files: &Files) -> Loaded {
    Ok(Box::new(Show(Rc::new(read(location, files)?))))
}

/// Reads a picture that belongs to no scene.
pub fn read_picture(location: &Location, library: &Library) -> Result<Picture, Error> {
    read(location, &Files::new(library))
}

fn read(location: &Location, files: &Files) -> Result<Picture, Error> {
    Picture::decode(&files.bytes(location)?).map_err(|why| Error::new(format!("{location}: {why}")))
}

impl Source for Show {
    fn machines(&self) -> Vec<Model> {
        let Show(picture) = self;
        let fits_vga = picture.width() <= chunky::WIDTH
            && picture.height() <= chunky::Mode::VGA.height
            && picture.ham().is_none()
            && picture.sliced().is_none();
        match fits_vga {
            true => vec![Model::Vga, Model::Aga, Model::Ocs],
            false => vec![Model::Aga, Model::Vga, Model::Ocs],
        }
    }

    fn settings(&self, _: Model) -> Vec<Setting> {
        let help = "auto shows it pixel for pixel if it fits the screen, and shrinks it if not";
        vec![
            Setting::choice("fit", "auto", &Fit::NAMES, help).or(["auto"]),
            Setting::switch("dither", true, "Dither if the machine has too few colours"),
            Setting::switch("cycle", true, "Play the picture's colour cycling"),
        ]
    }

    fn may_be_chunky(&self) -> bool {
        true
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        let (picture, settings) = (Rc::clone(&self.0), settings.clone());
        Ok(Box::pin(async move {
            let slide = Slide::new(&picture, &settings);
            drop(picture);
            match &context.cpu {
                AnyCpu::Amiga(cpu) if settings.model == Model::Ocs || !slide.is_plain() => {
                    slide.show_planar(cpu, &context).await
                }
                _ => slide.show_chunky(&context).await,
            }
        }))
    }

    fn period(&self, settings: &Settings) -> Option<u32> {
        if self.0.indexed().is_none_or(|indexed| indexed.cycles.is_empty()) {
            return Some(1);
        }
        Slide::new(&self.0, settings).pixels.period(chunky::Mode::of(settings.model).rate)
    }
}

/// A picture made ready for one machine: a whole screenful.
struct Slide {
    pixels: Indexed,
    planes: usize,
    /// The bits of BPLCON0 that ask for high resolution or hold-and-modify.
    mode: u16,
    /// Its rows are in the middle of `pixels`, and have palettes of their own.
    sliced: Option<Sliced>,
}

impl Slide {
    fn new(picture: &Picture, settings: &Settings) -> Slide {
        let model = settings.model;
        let has_few_colours = picture.indexed().is_some_and(|indexed| indexed.planes() <= 4)
            || picture.sliced().is_some_and(|sliced| sliced.planes <= 4);
        let is_hires = (picture.pixel_aspect() > 1.0 || picture.width() > chunky::WIDTH)
            && (model == Model::Aga || model == Model::Ocs && has_few_colours);
        let mode = if is_hires { BPLCON0_HIRES } else { 0 };
        let area = Area::new(model, is_hires);
        let fit = Fit::NAMES.iter().find(|(name, _)| settings.word("fit") == Some(name));
        let fit = fit.map(|&(_, fit)| fit);

        // Codes that depend on their neighbours or their row can only be shown unchanged.
        let is_unscaled = matches!(fit, None | Some(Fit::Center));
        if let Some((codes, planes)) = picture.ham()
            && (model == Model::Aga || model == Model::Ocs && planes == 6)
            && is_unscaled
            && area.takes_as_it_is(picture)
        {
            return Slide {
                pixels: area.center(codes),
                planes,
                mode: mode | BPLCON0_HAM,
                sliced: None,
            };
        }
        if let Some(sliced) = picture.sliced()
            && (model == Model::Aga || model == Model::Ocs && sliced.suits_ocs())
            && is_unscaled
        {
            let is_interlaced = picture.pixel_aspect() * 2.0 == area.file_aspect()
                && (fit.is_none() || picture.height() > area.height);
            let sliced = if is_interlaced { sliced.one_field() } else { sliced.clone() };
            if sliced.codes.width <= area.width && sliced.codes.height <= area.height {
                let (pixels, planes) = (area.center(&sliced.codes), sliced.planes);
                let mode = if sliced.is_ham { mode | BPLCON0_HAM } else { mode };
                return Slide { pixels, planes, mode, sliced: Some(sliced) };
            }
        }

        let fitted = area.fit(picture, fit);
        let mut pixels = match fitted.indexed() {
            Some(indexed) if model != Model::Ocs || indexed.is_half_brite() => indexed.clone(),
            _ if model == Model::Ocs => {
                fitted.reduce(Reduction::to(32).twelve_bit().dither(settings.switch("dither")))
            }
            _ => fitted.reduce(Reduction::to(256).dither(settings.switch("dither"))),
        };
        if !settings.switch("cycle") {
            pixels.cycles.clear();
        }
        Slide { planes: pixels.planes(), pixels, mode, sliced: None }
    }

    /// Whether a chunky screen can show it.
    fn is_plain(&self) -> bool {
        self.mode == 0 && self.sliced.is_none()
    }

    fn colours(&self, frame: u64, model: Model) -> Vec<u32> {
        let colours = self.pixels.palette_at(frame, chunky::Mode::of(model).rate);
        colours.into_iter().map(palette::join).collect()
    }

    async fn show_chunky(&self, context: &Context) -> Result<(), ProgramError> {
        let mut screen = Screen::open(context).await;
        screen.canvas().pixels_mut().copy_from_slice(&self.pixels.indices);
        for frame in 0.. {
            screen
                .set_palette(&palette::padded(&self.colours(frame, context.cpu.common().model())));
            screen.show().await;
        }
        Ok(())
    }

    async fn show_planar(&self, cpu: &AmigaCpu, context: &Context) -> Result<(), ProgramError> {
        let model = cpu.model();
        let mut ram = planar::take_over(cpu, &context.music).await;
        let rows = self.sliced.as_ref().map_or(0, |sliced| sliced.codes.height as u32);
        let mut lists =
            CopperLists::new(cpu, &mut ram, LIST_INSTRUCTIONS + rows * ROW_INSTRUCTIONS)?;
        let bitmap = ram.bitmap(self.pixels.width as u32, Display::HEIGHT, self.planes as u32)?;
        cpu.write(bitmap.address, &self.pixels.to_bitplanes(self.planes, false));
        for frame in 0.. {
            let list = lists.begin();
            let display = Display::new(model, Display::WIDTH, Display::HEIGHT).with_wide_fetch();
            display.show(list, &[bitmap]);
            self.set_mode(list, model);
            match &self.sliced {
                Some(sliced) => {
                    let top = display.line(((Display::HEIGHT - rows) / 2) as i32);
                    planar::set_row_colours(
                        list,
                        model,
                        sliced,
                        top,
                        self.mode & BPLCON0_HIRES != 0,
                    );
                }
                None => planar::set_colours(list, model, 0, &self.colours(frame, model)),
            }
            if frame == 0 {
                // Nothing is on show yet, so the first picture need not wait for a frame.
                let mut first = list.clone();
                first.end();
                first.upload(cpu);
                first.install(cpu);
                cpu.set(COPJMP1, 0);
                if self.pixels.cycles.is_empty() {
                    break;
                }
            }
            lists.show().await?;
        }
        Ok(())
    }

    /// Changes the plain low-resolution display that the list has so far.
    fn set_mode(&self, list: &mut List, model: Model) {
        let count = if self.planes == 8 { BPLCON0_BPU3 } else { (self.planes as u16) << 12 };
        list.set(BPLCON0, self.mode | count | BPLCON0_COLOR);
        if self.sliced.as_ref().is_some_and(|sliced| sliced.is_half_brite) {
            // AGA's KILLEHB must be clear.
            list.set(BPLCON2, 0);
        }
        if self.mode & BPLCON0_HIRES != 0 {
            let (start, stop) = if model == Model::Aga { (0x38, 0xc8) } else { (0x3c, 0xd4) };
            for (register, value) in [(DDFSTRT, start), (DDFSTOP, stop), (BPL1MOD, 0), (BPL2MOD, 0)]
            {
                list.set(register, value);
            }
        }
    }
}

/// The screen that a picture must fit.
struct Area {
    width: usize,
    height: usize,
    is_hires: bool,
    /// A pixel's height over its width.
    aspect: f64,
}

impl Area {
    fn new(model: Model, is_hires: bool) -> Area {
        let chunky::Mode { height, aspect, .. } = chunky::Mode::of(model);
        let scale = if is_hires { 2 } else { 1 };
        Area { width: chunky::WIDTH * scale, height, is_hires, aspect: aspect * scale as f64 }
    }

    fn takes_as_it_is(&self, picture: &Picture) -> bool {
        picture.width() <= self.width
            && picture.height() <= self.height
            && picture.pixel_aspect() == self.file_aspect()
    }

    /// What a file that was made for this screen says of its pixels.
    fn file_aspect(&self) -> f64 {
        if self.is_hires { 2.0 } else { 1.0 }
    }

    /// The border gets code 0, the colour that each row of hold-and-modify starts from.
    fn center(&self, codes: &Indexed) -> Indexed {
        let (indices, black) = (codes.indices.clone(), vec![[0; 3]; 256]);
        let centered = Picture::from_indices(codes.width, codes.height, indices, black);
        let centered = self.fit(&centered, Some(Fit::Center)).reduce(Reduction::to(256));
        Indexed { palette: codes.palette.clone(), ..centered }
    }

    /// Fits a picture so that its circles stay round on the monitor. `None` never enlarges.
    fn fit(&self, picture: &Picture, fit: Option<Fit>) -> Picture {
        let own_aspect = picture.pixel_aspect();
        let (width, height) =
            (picture.width() as f64, picture.height() as f64 * own_aspect / self.aspect);
        let (across, down) = (self.width as f64 / width, self.height as f64 / height);
        let round = |side: f64| (side + 0.5) as usize;
        let scaled =
            |scale: f64| picture.fit(round(width * scale), round(height * scale), Fit::Stretch);
        // A square pixel is two of high resolution.
        let largest = if self.is_hires { (self.aspect / own_aspect).max(1.0) } else { 1.0 };
        let sized = match fit {
            Some(Fit::Center) => picture.clone(),
            None if self.takes_as_it_is(picture) => picture.clone(),
            None => scaled(across.min(down).min(largest)),
            Some(Fit::Contain) => scaled(across.min(down)),
            Some(Fit::Stretch) => picture.fit(self.width, self.height, Fit::Stretch),
            Some(Fit::Cover) => {
                let shape = round(self.height as f64 * self.aspect / own_aspect);
                let cut = picture.fit(self.width, shape, Fit::Cover);
                cut.fit(self.width, self.height, Fit::Stretch)
            }
        };
        sized.fit(self.width, self.height, Fit::Center)
    }
}
