//! Recordings and exports, which are made in memory and become downloads.

use std::error::Error;
use std::io::Cursor;
use std::ops::Range;

use export::{File, Format, Gif};
use hound::{SampleFormat, WavSpec, WavWriter};
use scene::{Library, Scene, Session};
use ui::{Content, Order};

/// A GIF of a minute can take 400 MiB.
const MOST_GIF_FRAMES: usize = 3_000;
const MOST_WAV_FRAMES: usize = 30_000;
const WAV: WavSpec = WavSpec {
    channels: 2,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

pub fn download(order: &Order, library: &Library) -> Result<Vec<String>, String> {
    let file = make(order, library).map_err(|cause| cause.to_string())?;
    ui::hand_out(&order.path, &file.bytes).map_err(|cause| cause.to_string())?;
    Ok(file.warning.into_iter().collect())
}

fn make(Order { request, content, path }: &Order, library: &Library) -> Outcome<File> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match content {
        Content::Recording(frames) => {
            let (record, most): (fn(_, _) -> _, _) =
                if extension == "wav" { (wav, MOST_WAV_FRAMES) } else { (gif, MOST_GIF_FRAMES) };
            if frames.len() > most {
                return Err(format!("the limit in a browser is {most} frames").into());
            }
            let session = Scene::load(request, library)?.start()?;
            Ok(File { bytes: record(session, frames.clone())?, ..File::default() })
        }
        Content::Export { frame } => {
            let format = Format::of_extension(&extension).ok_or("there is no such format")?;
            let scene = Scene::load(&format.request(request, library)?, library)?;
            let frames = (format == Format::Source).then(|| export::MAX_FRAMES.min(frame + 1));
            Ok(format.write(&scene, frames)?)
        }
    }
}

fn gif(mut session: Session, frames: Range<u32>) -> Outcome<Vec<u8>> {
    let view = |session: &Session| session.scene().view(session.frame());
    run_to(&mut session, frames.start)?;
    let mut gif = Gif::new(Vec::new(), view(&session))?;
    for frame in frames {
        run_to(&mut session, frame)?;
        gif.add(&session, view(&session))?;
    }
    Ok(gif.finish()?)
}

fn wav(mut session: Session, frames: Range<u32>) -> Outcome<Vec<u8>> {
    if session.scene().is_mute() {
        return Err("the scene has no sound: on the VGA it needs a `music`".into());
    }
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, WAV)?;
    session.enable_audio(WAV.sample_rate);
    for frame in frames {
        run_to(&mut session, frame)?;
        session.take_audio().as_flattened().iter().try_for_each(|&it| writer.write_sample(it))?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

/// To the end of `frame`, whose sound alone is kept.
fn run_to(session: &mut Session, frame: u32) -> Outcome<()> {
    while session.frames_done() <= frame.into() {
        session.take_audio();
        session.run_frame()?;
    }
    Ok(())
}
