//! The commands that every scene goes through, run as a user runs them.

mod assembling;
mod chip_images;
mod copper_sources;
mod debugging;
mod interruptions;
#[cfg(target_os = "linux")]
mod memory;
mod music;
mod outputs;
mod real_programs;
mod render;
mod scene_files;
mod traces;

/// An Amiga whose background is red, green and blue in frames 0, 1 and 2, and so on.
const TRAFFIC_LIGHT: &str = "rasterbox-trace 1\nmachine ocs\nloop\n\
    reg 180 f00\nframe\nreg 180 0f0\nframe\nreg 180 00f\nframe\n";
const LIGHTS: [u32; 3] = [0xff0000, 0x00ff00, 0x0000ff];

fn traffic_light() -> crate::common::Sandbox {
    let sandbox = crate::common::Sandbox::new();
    sandbox.write("light.trace", TRAFFIC_LIGHT);
    sandbox
}

/// A command line without quoting.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
