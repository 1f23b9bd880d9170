//! MP4 and WebM with sound, through the `ffmpeg` on the path.
//!
//! A process can be fed through only one pipe. So one run of ffmpeg encodes the pictures as they
//! come, while the sound goes to a file, and a second run joins the two.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::reel::Reel;
use super::wav::Recorder;
use super::y4m;
use crate::failure::{Failure, Outcome};
use crate::output::{self, Output};

/// ffmpeg's name for a kind of file, and its options. It picks the codecs from those that it has.
pub struct Container {
    format: &'static str,
    encoding: &'static str,
    joining: &'static str,
}

pub const MP4: Container =
    Container { format: "mp4", encoding: "-crf 18", joining: "-movflags +faststart" };
pub const WEBM: Container =
    Container { format: "webm", encoding: "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1", joining: "" };

/// Players expect 4:2:0, which needs even sides, and must be told the Y4M's colour matrix.
const FOR_PLAYERS: &str =
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -colorspace smpte170m -color_range tv";

pub fn write(mut reel: Reel, path: &Path, container: &Container) -> Outcome {
    let Container { format, encoding, joining } = container;
    let (mut output, folder) = (Output::create(path)?, output::scratch_folder(path)?);
    let (file, unwritable) = output.writer();
    let sound = File::create(folder.path().join("sound")).map_err(unwritable)?;
    let mut recorder = Recorder::start(&mut reel, BufWriter::new(sound), path)?;

    let options = format!("-f yuv4mpegpipe -i - {FOR_PLAYERS} {encoding} -f {format} pictures");
    let mut encoder = start(&options, folder.path())?;
    let mut pipe = BufWriter::new(encoder.stdin.take().expect("it was asked for"));
    let mut pace = Pace::default();
    let streamed = y4m::stream(reel, &mut pipe, unwritable, |reel| {
        recorder.record_frame(reel).map(|()| pace.pictures_for(reel.session.frame_rate()))
    });
    drop(pipe);
    let encoded = finish(encoder, folder.path());
    match streamed {
        // If the pipe broke, ffmpeg has said why.
        Err(Failure::ClosedPipe) => encoded.and(Err(Failure::new("ffmpeg ended too early")))?,
        other => other.and(encoded)?,
    }
    recorder.finish()?;

    let options = format!("-i pictures -i sound -c:v copy -b:a 192k {joining} -f {format} whole");
    finish(start(&options, folder.path())?, folder.path())?;
    let whole = File::open(folder.path().join("whole"));
    whole.and_then(|mut whole| io::copy(&mut whole, file)).map_err(unwritable)?;
    output.finish()
}

/// A video keeps its first rate. If a VGA changes its own, pictures are repeated or dropped, so
/// that they stay with the sound.
#[derive(Default)]
struct Pace {
    first_rate: Option<f64>,
    owed: f64,
}

impl Pace {
    fn pictures_for(&mut self, frame_rate: f64) -> u32 {
        /// Registers in disorder can give any rate.
        const MOST_REPEATS: f64 = 8.0;
        self.owed += (*self.first_rate.get_or_insert(frame_rate) / frame_rate).min(MOST_REPEATS);
        let count = self.owed.round();
        self.owed -= count;
        count as u32
    }
}

/// ffmpeg works in the scratch folder, and so never sees a name that the user chose.
fn start(options: &str, folder: &Path) -> Outcome<Child> {
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error"]).args(options.split_whitespace()).current_dir(folder);
    let child = File::create(folder.join("log"))
        .and_then(|log| command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn());
    child.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Failure::new(
            "video needs ffmpeg, and there is none on the path: install it (`apt install ffmpeg`, \
             `brew install ffmpeg` or `winget install ffmpeg`), or write a .gif or .y4m",
        ),
        _ => Failure::new(format!("cannot run ffmpeg: {cause}")),
    })
}

fn finish(mut ffmpeg: Child, folder: &Path) -> Outcome {
    let status =
        ffmpeg.wait().map_err(|cause| Failure::new(format!("ffmpeg was lost: {cause}")))?;
    if status.success() {
        return Ok(());
    }
    let log = fs::read(folder.join("log")).unwrap_or_default();
    Err(Failure::new(format!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&log).trim())))
}
