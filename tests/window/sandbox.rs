//! Changing an effect, and taking it away as a file.

use std::fs;

use bus::Frame;

use crate::window::desktop::{Desktop, wait_for};
use crate::window::playing::pause;

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_copy_of_the_fire_is_edited_run_broken_and_mended() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&["run", "fire"]);
    window.press(&["n"]);
    window.wait_for_title("my-fire");
    wait_for(|| (window.screenshot().width() == 1280).then_some(()).ok_or("it is small".into()));
    window.click(1100, 400);
    let has_green = |picture: &Frame| {
        (picture.pixel(200, 200) == 0x00ff00).then_some(()).ok_or("it is not green".into())
    };
    window.press(&["ctrl+End", "Return"]);
    window.write("function frame() vga.color(0, 0x00ff00) end");
    window.press(&["ctrl+s"]);
    window.wait_for_picture(has_green);

    window.press(&["ctrl+Home"]);
    window.write("= ");
    window.press(&["ctrl+End", "ctrl+s"]);
    window.wait_for_stderr("my-fire.lua:1:");
    window.wait_for_picture(has_green);
    window.press(&["Delete", "ctrl+s"]);
    window.wait_for_title("my-fire (VGA) - Rasterbox");
    window.press(&["ctrl+q"]);
    assert_eq!(window.wait_for_exit().code(), Some(0));
    let source = fs::read_to_string(desktop.folder.path("my-fire/my-fire.lua")).unwrap();
    assert!(source.starts_with(" --") && source.ends_with("0x00ff00) end"), "{source}");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_recording_and_an_export_are_what_the_commands_write() {
    let desktop = Desktop::new();
    let folder = &desktop.folder;
    folder.write("two.s", " dc.w COLOR00,$00f, $8007,$fffe, COLOR00,$f00, $ffff,$fffe\n");
    let window = desktop.open(&["run", "copper-bars"]);
    let first = pause(&window);
    window.press(&["v", "period", "period", "v"]);
    window.wait_for_stderr("Saved copper-bars.gif");
    let frames = format!("{first}..{}", first + 3);
    folder.succeed(&["render", "copper-bars", "--frames", &frames, "-o", "command.gif"]);
    assert!(folder.read("copper-bars.gif") == folder.read("command.gif"));
    drop(window);

    let window = desktop.open(&["run", "two.s"]);
    pause(&window);
    window.press(&["x"]);
    wait_for(|| (window.screenshot().width() > 900).then_some(()).ok_or("it is small".into()));
    window.wait_until_still();
    window.click(DISK_BUTTON.0, DISK_BUTTON.1);
    window.wait_for_stderr("Saved two.adf");
    folder.succeed(&["export", "two.s", "-o", "command.adf"]);
    assert!(folder.read("two.adf") == folder.read("command.adf"));
}

const DISK_BUTTON: (usize, usize) = (672, 222);

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_monitor_look_darkens_every_second_row() {
    let desktop = Desktop::new();
    desktop.folder.write("grey.s", " dc.w COLOR00,$888, $ffff,$fffe\n");
    let window = desktop.open(&["run", "grey.s"]);
    let contrast = |is_wanted: bool| {
        move |picture: &Frame| {
            let rows = [250, 251, 252, 253].map(|y| picture.pixel(320, y) & 0xff);
            let is_striped = rows.windows(2).all(|pair| pair[0].abs_diff(pair[1]) > 40);
            let is_right = if is_wanted { is_striped } else { rows == [0x88; 4] };
            is_right.then_some(()).ok_or(format!("{rows:x?}"))
        }
    };
    window.wait_for_picture(contrast(false));
    window.press(&["g"]);
    window.wait_for_picture(contrast(true));
}
