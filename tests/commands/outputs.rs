//! What a command writes: files that lose nothing, and text that stays text.

use crate::commands::{traffic_light, words};
use crate::common::Sandbox;

fn png() -> Vec<u8> {
    picture::Picture::from_rgb(1, 1, vec![[9; 3]]).to_png()
}

#[test]
fn a_numbered_file_that_a_script_reads_late_is_spared() {
    let sandbox = Sandbox::new();
    sandbox.write("x.lua", "wait.frame(5) assets.picture 'f3.png'");
    sandbox.write("f3.png", png());
    sandbox.refuse(
        &words("render x.lua --frames 0..9 -o f%d.png"),
        2,
        &["f3.png is also an input"],
    );
    assert_eq!(sandbox.names(), ["f3.png", "x.lua"]);
    assert_eq!(sandbox.read("f3.png"), png());
}

#[test]
fn a_percent_sign_before_a_word_is_no_frame_number() {
    let sandbox = traffic_light();
    for name in ["50%done.png", "my%20doc.png", "50%done-%d.png", "%02dx.png"] {
        sandbox.succeed(&["render", "light.trace", "--frame", "3", "-o", name]);
    }
    let expected = ["03x.png", "50%done-3.png", "50%done.png", "light.trace", "my%20doc.png"];
    assert_eq!(sandbox.names(), expected);
    let several = sandbox.succeed(&words("render light.trace --frames 0..2 -o f%dx.png"));
    assert!(several.stderr.contains("warning") && sandbox.path("f1x.png").exists());
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_mode_and_a_link_stays_a_link() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    for call in ["--frames 0..3 -o f%d.png", "--frame 0 -o f0.png"] {
        let sandbox = traffic_light();
        set_permissions(sandbox.write("kept/old.png", "old"), Permissions::from_mode(0o640))
            .unwrap();
        symlink("kept/old.png", sandbox.path("f0.png")).unwrap();
        symlink("kept/new.png", sandbox.path("f1.png")).unwrap();
        sandbox.succeed(&words(&format!("render light.trace {call}")));
        sandbox.succeed(&words("render light.trace --frame 1 -o f1.png"));
        for (link, file) in [("f0.png", "kept/old.png"), ("f1.png", "kept/new.png")] {
            assert!(sandbox.path(link).is_symlink() && sandbox.read(file).starts_with(b"\x89PNG"));
        }
        assert_eq!(sandbox.path("f0.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(sandbox.path("kept").read_dir().unwrap().count(), 2);
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("title.toml", "title = \"a\\u001b[2Jb\"\n[program]\neffect = \"fire\"");
    sandbox.write("comment.s", " dc.w $040,0,$020,0 ; \x1b]0;x\x07\n dc.l -2");
    sandbox.write("above.s", "; \x1b[2J\n dc.w nothing");
    sandbox.write("print.lua", "print '\\27[2J' error '\\27[2J'");
    for call in [
        "list title.toml",
        "check comment.s --frames 1",
        "check above.s",
        "check print.lua",
        "check no\x1b[2Jfile.s",
        "list fire --set \u{9b}2J=1",
        "list fire --seed \u{9b}2J",
    ] {
        let ran = sandbox.run(&words(call));
        let said = ran.stdout + &ran.stderr;
        let is_raw = said.contains(|c: char| c.is_control() && !c.is_ascii_whitespace());
        assert!(!is_raw && (said.contains("\\u{") || call == "check above.s"), "{said:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_file_name_does_not_become_source() {
    let sandbox = Sandbox::new();
    sandbox.write("x.png", png());
    sandbox.succeed(&["convert", "x.png", "-o", "a\n dc.w 1,2 ;.bpl", "--palette", "p.s"]);
    let source = String::from_utf8(sandbox.read("p.s")).unwrap();
    assert!(source.starts_with("; The palette of a\\n dc.w 1,2 ;.bpl\n; 1 x 1"), "{source}");
}

#[test]
#[cfg(unix)]
fn a_file_name_does_not_start_a_line_of_a_message() {
    let sandbox = Sandbox::new();
    for source in [" dc.w nothing", " dc.l $123456789,-2"] {
        sandbox.write("a\nforged.s", source);
        let said = sandbox.run(&["render", "a\nforged.s", "--frame", "0", "-o", "x.png"]).stderr;
        assert!(said.contains("forged.s:1") && !said.contains("\nforged"), "{said}");
    }
}
