//! Any text is refused or read, and what is read is written back as the same steps.
#![no_main]

use bus::trace::Trace;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(trace) = text.parse::<Trace>() else { return };
    let steps: Vec<String> = trace.steps.iter().map(ToString::to_string).collect();
    let written = format!("rasterbox-trace 1\nmachine {}\n{}", trace.model, steps.join("\n"));
    assert_eq!(written.parse::<Trace>().unwrap().steps, trace.steps);
});
