//! The real program in a real window. Most of these tests need Xvfb, xdotool, ImageMagick and a
//! Vulkan driver such as lavapipe; some need openbox, xclip, NASM or PulseAudio too.
#![cfg(all(feature = "window", target_os = "linux"))]

mod debugging;
mod desktop;
mod missing;
mod playing;
mod programs;
mod reloading;
mod sandbox;
mod sound;
mod tracing;
