//! The picture, the keys, and what a desktop does to a window.

use bus::Frame;
use scene::Request;

use crate::common::{assert_same_picture, load};
use crate::window::desktop::{Desktop, SCREEN_SIZE, Window};

/// Checks that `raw` fills the 4:3 area in the middle of the window, with black around it. The
/// screen pixel in the middle of each raw pixel must have exactly its colour.
pub fn shows(raw: &Frame, size: (usize, usize)) -> impl Fn(&Frame) -> Result<(), String> {
    move |window| {
        if (window.width(), window.height()) != size {
            return Err(format!("the window is {} x {}", window.width(), window.height()));
        }
        let (width, height) = (size.0.min(size.1 * 4 / 3), size.1.min(size.0 * 3 / 4));
        let (left, top) = ((size.0 - width) / 2, (size.1 - height) / 2);
        let is_bar = |x, y| !(left..left + width).contains(&x) || !(top..top + height).contains(&y);
        if let Some(place) = places(size).find(|&(x, y)| is_bar(x, y) && window.pixel(x, y) != 0) {
            return Err(format!("the bar is not black at {place:?}"));
        }
        // Mode 13h shows each of its rows twice.
        let is_wrong = |&(x, y): &(usize, usize)| {
            let middle = (left + (2 * x + 1) * width / 640, top + (2 * y + 1) * height / 400);
            window.pixel(middle.0, middle.1) != raw.pixel(x, 2 * y)
        };
        places((320, 200))
            .find(is_wrong)
            .map_or(Ok(()), |place| Err(format!("pixel {place:?} is wrong")))
    }
}

fn places((width, height): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Pauses, and returns the number of the frame on show.
pub fn pause(window: &Window) -> u32 {
    window.press(&["space"]);
    let title = window.wait_for_title("paused at frame");
    title.split(' ').find_map(|word| word.parse().ok()).unwrap()
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_window_shows_what_render_writes() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&["run", "fire"]);
    let frame = pause(&window) + 39;
    window.press(&["period"; 40]);
    window.wait_for_title(&format!("frame {} ", frame + 1));
    window.press(&["comma"]);
    let raw = desktop.folder.render_raw("fire", frame);
    assert!(raw.pixels().iter().any(|&pixel| pixel != raw.pixel(0, 0)));
    window.wait_for_picture(shows(&raw, (640, 480)));
    for size in [(1200, 600), (720, 760)] {
        window.resize(size.0, size.1);
        window.wait_for_picture(shows(&raw, size));
    }

    window.press(&["s", "s"]);
    let second = format!("fire-{frame:04}-2.png");
    window.wait_for_stderr(&second);
    desktop.folder.succeed(&["render", "fire", "--frame", &frame.to_string(), "-o", "fire.png"]);
    assert_same_picture(
        &desktop.folder.picture(&second),
        &desktop.folder.picture("fire.png"),
        &second,
    );

    window.press(&["q"]);
    assert_eq!(window.wait_for_exit().code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_bare_call_plays_the_megademo_with_help_until_ctrl_c() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&[]);
    window.wait_for_title(&load(&Request::new("megademo-pc")).title());
    pause(&window);
    let has_paper_at_the_bottom_of_the_sheet = |expected: bool| {
        move |picture: &Frame| match picture.pixel(60, 385) {
            pixel if (pixel == 0xf4efe4) == expected => Ok(()),
            pixel => Err(format!("the pixel is {pixel:06x}")),
        }
    };
    window.press(&["h"]);
    window.wait_for_picture(has_paper_at_the_bottom_of_the_sheet(true));
    window.click(20, 200);
    window.wait_for_picture(has_paper_at_the_bottom_of_the_sheet(false));
    // With Shift let go first, the key goes down as `?` and comes up as `/`.
    for is_open in [true, false] {
        let presses = "keydown shift keydown 61 keyup shift keyup 61";
        desktop.xdotool(&Vec::from_iter(presses.split(' ')));
        window.wait_for_picture(has_paper_at_the_bottom_of_the_sheet(is_open));
    }
    window.program.signal("INT");
    assert_eq!(window.wait_for_exit().code(), Some(130));
}

#[test]
#[ignore = "needs Xvfb, openbox and a Vulkan driver"]
fn it_outlives_full_screen_minimising_and_a_storm_of_resizes() {
    let desktop = Desktop::new();
    let _manager = desktop.start_window_manager();
    let window = desktop.open(&["run", "fire"]);
    // Some of these land while the surface is being made for the one before.
    let storm = (0..300).map(|n| {
        format!(
            "windowsize {} {} {} sleep 0.0{:02}",
            window.id,
            400 + n * 37 % 300,
            300 + n * 53 % 200,
            n % 25
        )
    });
    desktop.xdotool(&storm.collect::<Vec<_>>().join(" ").split(' ').collect::<Vec<_>>());
    window.resize(800, 600);
    window.act("windowminimize", &["--sync"]);
    window.restore();
    let raw = desktop.folder.render_raw("fire", pause(&window));
    window.press(&["f"]);
    window.wait_for_picture(shows(&raw, SCREEN_SIZE));
    window.press(&["Escape"]);
    window.wait_for_picture(shows(&raw, (800, 600)));
}
