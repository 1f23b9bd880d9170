//! A trace as a scene's program. It is checked whole, then streamed, so its length costs no memory.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use bus::trace::{Entry, Parser};
use bus::{AnyCpu, Model, Origin, Program, ProgramError, Step};
use drivers::Context;
use drivers::settings::Settings;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{FileKind, Loaded, Refusal, Source};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location};

pub(super) const KIND: FileKind = FileKind {
    key: "trace",
    help: "A bus trace, plain or gzipped.",
    extensions: &["trace", "trace.gz"],
    load,
};

/// Four times what it takes to fill 2 MiB of chip RAM in one step.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// The steps after `loop` are kept in memory.
const MAX_LOOP_BYTES: usize = 256 << 20;

struct TraceFile {
    location: Location,
    files: Files,
    model: Model,
}

fn load(location: &Location, _: &Document, files: &Files) -> Loaded {
    let model =
        Reader::open(location, files)?.check().map_err(|error| Error::new(error.to_string()))?;
    Ok(Box::new(TraceFile { location: location.clone(), files: files.clone(), model }))
}

impl Source for TraceFile {
    fn machines(&self) -> Vec<Model> {
        vec![self.model]
    }

    fn start(&self, context: Context, _: &Settings) -> Result<Program, Refusal> {
        let reader = Reader::open(&self.location, &self.files).map_err(Refusal::Other)?;
        Ok(Box::pin(play(reader, context.cpu)))
    }

    fn uses_overscan(&self) -> bool {
        true
    }
}

async fn play(mut reader: Reader, cpu: AnyCpu) -> Result<(), ProgramError> {
    let perform = async |step: &Step, origin: Origin| {
        cpu.set_origin(Some(origin));
        cpu.perform(step).await;
    };
    let mut repeated: Option<Vec<(Step, Origin)>> = None;
    while let Some(entry) = reader.next()? {
        match entry {
            Entry::Loop => repeated = Some(Vec::new()),
            Entry::Step(step) => {
                perform(&step, reader.origin(0)).await;
                if let Some(steps) = &mut repeated {
                    steps.push((step, reader.origin(0)));
                }
            }
            _ => unreachable!("the parser is of the same release"),
        }
    }
    for (step, origin) in repeated.iter().flatten().cycle() {
        perform(step, origin.clone()).await;
    }
    Ok(())
}

/// Text whose lines end in LF, whether they were saved with that, CRLF or CR.
struct LineFeeds<R> {
    text: R,
    was_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        for byte in &mut buffer[..length] {
            *byte = match (std::mem::replace(&mut self.was_return, *byte == b'\r'), *byte) {
                (_, b'\r') => b'\n',
                // The line has ended already, and the next may be indented.
                (true, b'\n') => b' ',
                (_, other) => other,
            };
        }
        Ok(length)
    }
}

struct Reader {
    name: Arc<str>,
    text: Box<dyn BufRead>,
    line: String,
    parser: Parser,
}

impl Reader {
    fn open(location: &Location, files: &Files) -> Result<Self, Error> {
        let mut bytes = files.open(location)?;
        if location.has_extension("gz") {
            bytes = Box::new(MultiGzDecoder::new(bytes));
        }
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        let (name, text) = (
            location.to_string().into(),
            Box::new(BufReader::new(LineFeeds { text, was_return: false })),
        );
        Ok(Reader { name, text, line: String::new(), parser: Parser::default() })
    }

    /// The line that lies `ahead` of the last one read.
    fn origin(&self, ahead: u32) -> Origin {
        Origin::new(Arc::clone(&self.name), self.parser.line_number().saturating_add(ahead))
    }

    fn next(&mut self) -> Result<Option<Entry>, ProgramError> {
        loop {
            self.line.clear();
            let read = self.text.by_ref().take(MAX_LINE_BYTES).read_line(&mut self.line);
            let refuse = |why: String| Err(ProgramError::at(self.origin(1), why));
            match read {
                Ok(0) => return Ok(None),
                Ok(length) if (length as u64) < MAX_LINE_BYTES => {}
                Ok(_) => {
                    let limit = MAX_LINE_BYTES >> 20;
                    return refuse(format!("the line is too long: the limit is {limit} MiB"));
                }
                Err(cause) => return refuse(format!("cannot read on: {cause}")),
            }
            match self.parser.line(&self.line) {
                Ok(None) => {}
                Ok(entry) => return Ok(entry),
                Err(error) => return Err(ProgramError::at(self.origin(0), error.message)),
            }
        }
    }

    /// Reads to the end, and returns the machine.
    fn check(mut self) -> Result<Model, ProgramError> {
        let mut loop_bytes = None;
        while let Some(entry) = self.next()? {
            let kept = size_of::<(Step, Origin)>() + self.line.len() / 2;
            loop_bytes =
                if entry == Entry::Loop { Some(0) } else { loop_bytes.map(|sum| sum + kept) };
            if loop_bytes > Some(MAX_LOOP_BYTES) {
                let why =
                    format!("the loop is too long: the limit is {} MiB", MAX_LOOP_BYTES >> 20);
                return Err(ProgramError::at(self.origin(0), why));
            }
        }
        let finished = self.parser.finish();
        finished
            .map_err(|error| ProgramError::at(Origin::new(self.name, error.line), error.message))
    }
}
