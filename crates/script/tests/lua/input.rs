//! Keys, mouse and joystick.

use bus::Model::{Ocs, Vga};
use guest::Input;

use crate::rig::{Rig, fails};

/// What `expression` gives in each frame, with that frame's inputs.
fn answers(model: bus::Model, expression: &str, frames: &[&[Input]]) -> Vec<String> {
    let source = format!(
        "local answers = {{}}
        for n = 1, {} do
          local values = {{ {expression} }}
          for i, value in ipairs(values) do values[i] = tostring(value) end
          answers[n] = table.concat(values, ' ')
          wait.frame()
        end
        error(table.concat(answers, ';'))",
        frames.len()
    );
    let mut rig = Rig::new(model, &source);
    for inputs in frames {
        rig.context.controls.start_frame(inputs.iter().copied());
        rig.run(1);
    }
    rig.finish().unwrap_err().message.split(';').map(str::to_owned).collect()
}

fn press(name: &str) -> Input {
    Input::Press(name.parse().unwrap())
}

fn release(name: &str) -> Input {
    Input::Release(name.parse().unwrap())
}

#[test]
fn a_key_is_pressed_in_one_frame_and_held_until_it_is_released() {
    let tap = [press("space"), release("space")];
    let frames: [&[Input]; 5] = [&[press("a")], &tap[..1], &[], &tap[1..], &tap];
    assert_eq!(
        answers(Vga, "input.pressed 'space', input.held 'Space'", &frames),
        ["false false", "true true", "false true", "false false", "true false"]
    );
    fails(Vga, "input.held 'spcae'", 1, "no key is called `spcae`");
}

#[test]
fn the_joystick_gives_directions() {
    let frames: [&[Input]; 3] =
        [&[], &[press("joy-left"), press("joy-down")], &[press("joy-right"), press("joy-fire")]];
    assert_eq!(answers(Ocs, "input.joystick()", &frames), ["0 0 false", "-1 1 false", "0 1 true"]);
}

#[test]
fn the_pointer_starts_in_the_middle_and_stops_at_the_edges() {
    let moves = [Input::MouseMove(5, -7), Input::MouseMove(1000, 1000), Input::MouseMove(-9, 0)];
    let frames = [&[], &moves[..1], &moves[1..2], &moves[2..]];
    assert_eq!(answers(Vga, "input.mouse()", &frames), ["160 100", "165 93", "319 199", "310 199"]);
    assert_eq!(answers(Ocs, "input.mouse()", &frames)[2], "319 255");
    assert_eq!(answers(Ocs, "input.mouse_move()", &frames), ["0 0", "5 -7", "1000 1000", "-9 0"]);
}
