//! The debugger view in the real window.

use bus::Frame;

use crate::window::desktop::{Desktop, Window, wait_for};

/// Blue above line $80, and red from there on.
fn list(lower: &str) -> String {
    format!(" dc.w COLOR00,$00f, $8007,$fffe\n dc.w COLOR00,{lower}\n dc.w $ffff,$fffe\n")
}

/// The picture fills the right half of the window. A dimmed colour is no longer the pure one.
fn has_colours(upper: Option<u32>, lower: Option<u32>) -> impl Fn(&Frame) -> Result<(), String> {
    move |window| {
        let pure = |rgb: u32| Some(rgb).filter(|rgb| rgb.to_be_bytes().contains(&0xff));
        let seen = [150, 550].map(|y| window.pixel(900, y));
        let is_right = !seen.contains(&0) && seen.map(pure) == [upper, lower];
        is_right.then_some(()).ok_or(format!("{seen:06x?}"))
    }
}

#[test]
#[ignore = "needs Xvfb, xclip and a Vulkan driver"]
fn the_picture_follows_steps_edits_and_saves() {
    let desktop = Desktop::new();
    desktop.folder.write("two.s", list("$f00"));
    let window = desktop.open(&["debug", "two.s", "--frame", "7"]);
    window.wait_for_title("debugger");
    window.wait_for_picture(has_colours(None, None));
    window.press(&["Right"; 3]);
    window.wait_for_picture(has_colours(Some(0x0000ff), None));
    window.click(1000, 600);
    window.wait_until_still();
    window.press(&["g"]);
    window.wait_for_picture(has_colours(Some(0x0000ff), Some(0xff0000)));
    window.press(&["Home"]);
    window.wait_for_picture(has_colours(None, None));
    window.press(&["End"]);
    window.wait_for_picture(has_colours(Some(0x0000ff), Some(0xff0000)));

    desktop.folder.write("two.s", list("$0f0"));
    window.wait_for_picture(has_colours(Some(0x0000ff), Some(0x00ff00)));
    window.press(&["k", "e"]);
    desktop.xdotool(&["type", "COLOR00,"]);
    let _clipboard = desktop.copy("$ff0");
    window.press(&["ctrl+v", "Return"]);
    window.wait_for_picture(has_colours(Some(0x0000ff), Some(0xffff00)));

    window.press(&["s"]);
    let saved = desktop.folder.path("two-0007-picture.png");
    wait_for(|| saved.exists().then_some(()).ok_or("nothing is saved".into()));
    window.press(&["Escape"]);
    window.wait_for_title(") - Rasterbox");
    window.press(&["d"]);
    window.wait_for_title("debugger");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_change_of_colour_is_sharp_in_every_column() {
    let desktop = Desktop::new();
    desktop.folder.write("two.s", list("$f00"));
    let window = desktop.open(&["debug", "two.s", "--frame", "7"]);
    window.wait_for_title("debugger");
    window.wait_for_picture(has_colours(None, None));
    window.press(&["End"]);
    window.wait_for_picture(has_colours(Some(0x0000ff), Some(0xff0000)));
    let screen = window.screenshot();
    let places = (600..1250).flat_map(|x| (150..550).map(move |y| (x, y)));
    let blended = places.filter(|&(x, y)| ![0x0000ff, 0xff0000].contains(&screen.pixel(x, y)));
    assert_eq!(blended.count(), 0);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn it_asks_for_no_more_than_a_small_monitor_has() {
    let desktop = Desktop::with_screen((1024, 600));
    let size = |window: &Window| {
        let screen = window.screenshot();
        (screen.width(), screen.height())
    };
    let window = desktop.open(&["debug", "raster-bars"]);
    assert!(window.act("getwindowgeometry", &[]).contains("1024x552"));
    drop(window);

    let window = desktop.open(&["run", "raster-bars"]);
    window.press(&["d"]);
    wait_for(|| (size(&window) != (640, 480)).then_some(()).ok_or("it has not grown".into()));
    assert!(window.act("getwindowgeometry", &[]).contains("1024x552"));
}
