//! Saving in an editor while the window is open.

use std::fs;

use crate::window::desktop::Desktop;
use crate::window::playing::{pause, shows};

fn fire(seed: &str) -> String {
    format!("seed = {seed}\n[program]\neffect = \"fire\"\n")
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_save_returns_to_the_same_frame_and_a_broken_one_keeps_the_picture() {
    let desktop = Desktop::new();
    let folder = &desktop.folder;
    let scene = folder.write("mine.toml", fire("1"));
    let window = desktop.open(&["run", "mine.toml"]);
    let frame = pause(&window) + 30;
    window.press(&["period"; 30]);
    let paused = format!("paused at frame {frame} ");
    window.wait_for_title(&paused);
    let first = folder.render_raw("mine.toml", frame);

    fs::rename(folder.write("mine.toml.new", fire("2")), &scene).unwrap();
    let second = folder.render_raw("mine.toml", frame);
    assert_ne!(first, second);
    window.wait_for_picture(shows(&second, (640, 480)));

    folder.write("mine.toml", fire("many"));
    window.wait_for_stderr("mine.toml:1:");
    window.wait_for_picture(|picture| {
        let has_card = picture.pixels().contains(&0xff7373);
        let is_kept = (0..320).all(|x| picture.pixel(2 * x, 479) == second.pixel(x, 399));
        (has_card && is_kept).then_some(()).ok_or(format!("card: {has_card}, picture: {is_kept}"))
    });

    folder.write("mine.toml", fire("1"));
    window.wait_for_title(&paused);
    window.wait_for_picture(shows(&first, (640, 480)));
}
