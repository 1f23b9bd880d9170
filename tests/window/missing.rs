//! What a user is told when there can be no window.

use std::process::Command;

use crate::common::Sandbox;
use crate::window::desktop::Desktop;

#[track_caller]
fn assert_advice(command: &mut Command, package: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains(package) && said.contains("rasterbox render"), "{said}");
    assert!(!said.contains("panicked") && !said.contains(".rs:"), "{said}");
}

#[test]
fn no_display_points_to_render() {
    assert_advice(Sandbox::new().command(&["run", "fire"]).env_clear(), "libxkbcommon-x11-0");
}

#[test]
fn a_wrong_scene_is_refused_before_any_window() {
    Sandbox::new().refuse(&["run", "fier"], 1, &["did you mean `fire`"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn no_gpu_adapter_points_to_render() {
    let desktop = Desktop::new();
    let mut command = desktop.command(&["run", "fire"]);
    let no_drivers = desktop.folder.path("none.json");
    command.env("VK_DRIVER_FILES", &no_drivers).env("VK_ICD_FILENAMES", &no_drivers);
    assert_advice(command.env("WGPU_BACKEND", "vulkan"), "mesa-vulkan-drivers");
}
