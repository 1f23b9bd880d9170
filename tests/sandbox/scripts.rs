//! Lua as a scene: its settings, its files and the tools.

use picture::Picture;
use scene::Request;

use crate::common::{self, Sandbox, assert_same_picture};

fn dot(color: [u8; 3]) -> Vec<u8> {
    Picture::from_rgb(1, 1, vec![color]).to_png()
}

#[test]
fn settings_come_from_the_scene_file_and_from_set() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lua/Tint É.LUA",
        r#"local settings = program { title = "Tinted", machines = { "aga", "ocs" }, settings = {
          level = setting.integer(1, 0, 15, "How blue"), dot = setting.picture("dot.png"),
        } }
        amiga.set("COLOR00", palette.rgb12(settings.dot:colors()[1]) | settings.level)"#,
    );
    sandbox.write("lua/dot.png", dot([255, 0, 0]));
    sandbox.write("tint.toml", "[program]\nscript = 'lua/Tint É.LUA'\nlevel = 2\n");

    assert_eq!(sandbox.render_raw("lua/Tint É.LUA", 1).pixel(99, 99), 0xff0011);
    assert_eq!(sandbox.render_raw("tint.toml", 1).pixel(99, 99), 0xff0022);
    sandbox.succeed(&["render", "tint.toml", "--set", "level=3", "-o", "set.png"]);
    assert_eq!(sandbox.picture("set.png").pixel(99, 99), 0xff0033);

    let listed = sandbox.succeed(&["list", "tint.toml"]).stdout;
    for phrase in ["aga,ocs", "Tinted", "level = 2", "How blue", "from 0 to 15"] {
        assert!(listed.contains(phrase), "{listed}");
    }
    sandbox.refuse(&["list", "tint.toml", "--set", "level=16"], 2, &["from 0 to 15"]);
    sandbox.refuse(&["list", "tint.toml", "--machine", "vga"], 2, &["not on vga"]);
}

#[test]
fn errors_quote_their_line_and_leave_no_output() {
    let sandbox = Sandbox::new();
    sandbox.write("syntax.lua", "local a\nlocal b = = 1\n");
    sandbox.write("late.lua", "function frame(n)\n  assert(n < 2, 'too late')\nend\n");
    sandbox.refuse(&["list", "syntax.lua"], 1, &["syntax.lua:2", "local b = = 1"]);
    let render = ["render", "late.lua", "--frame", "5", "-o", "out.png"];
    sandbox.refuse(&render, 1, &["late.lua:2: too late", "assert(n < 2"]);
    assert_eq!(sandbox.names(), ["late.lua", "syntax.lua"]);
}

#[test]
fn print_goes_to_standard_error_once_and_without_control_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("talk.lua", "print('hello', 1, nil, '\\27[2J')");
    let ran = sandbox.succeed(&["trace", "talk.lua", "--frames", "1", "-o", "-"]);
    assert_eq!(ran.stderr, "hello\t1\tnil\t\\u{1b}[2J\n");
    assert!(!ran.stdout.contains("hello"));
}

#[test]
fn files_in_the_folder_and_below_are_read_and_watched() {
    let sandbox = Sandbox::new();
    let main = sandbox.write(
        "demo/main.lua",
        "assert(require 'lib.text' == 'hi' and assets.picture('postcard').width)",
    );
    sandbox.write("demo/lib/text.lua", "return assets.read 'lib/../words.txt'");
    sandbox.write("demo/words.txt", "hi");
    let scene = common::load(&Request::new(main));
    common::frame_of(&scene, 0);
    for name in ["main.lua", "text.lua", "words.txt"] {
        assert!(scene.files().iter().any(|path| path.ends_with(name)), "{name}");
    }
}

/// Each way of reading must refuse each of `paths`.
fn are_out_of_reach(sandbox: &Sandbox, paths: &[&str]) {
    let calls = ["assets.read(p)", "assets.picture(p)", "require(p)"];
    let declaration = "program { settings = { a = setting.picture(p) } }";
    for (path, call) in paths
        .iter()
        .flat_map(|path| calls.iter().chain([&declaration]).map(move |call| (path, call)))
    {
        sandbox.write("demo/main.lua", format!("local p = {path:?}\n{call}"));
        let phrases = ["main.lua:2", "outside the scene's folder"];
        sandbox.refuse(&["render", "demo/main.lua", "-o", "out.png"], 1, &phrases);
    }
}

#[test]
fn files_outside_the_folder_are_refused_whether_they_exist_or_not() {
    let sandbox = Sandbox::new();
    let outside = sandbox.write("secret.lua", "return 1");
    sandbox.write("demo-two/secret.lua", "return 1");
    sandbox.write("demo/lib/plain.lua", "return 1");
    let paths = ["../secret.lua", "../none.lua", "lib/../../secret.lua", "../demo-two/secret.lua"];
    are_out_of_reach(&sandbox, &paths);
    are_out_of_reach(&sandbox, &[outside.to_str().unwrap(), "none/../../secret.lua"]);
}

#[test]
fn network_paths_are_refused_by_their_text() {
    // The rule goes by the two slashes, so these need name no server.
    are_out_of_reach(&Sandbox::new(), &[r"\\.\none.lua", r"\/?\none.lua", r"\??\none.lua"]);
}

#[test]
fn a_script_outside_the_scenes_folder_does_not_widen_it() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.txt", "hi");
    sandbox.write("main.lua", "assets.read 'secret.txt'");
    sandbox.write("demo/x.toml", "[program]\nscript = '../main.lua'");
    sandbox.refuse(&["render", "demo/x.toml", "-o", "out.png"], 1, &["outside the scene's folder"]);
}

#[test]
#[cfg(unix)]
fn links_do_not_lead_out_of_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("private/secret.lua", "return 1");
    sandbox.write("demo/plain.lua", "return 1");
    for (link, target) in [
        ("demo/file.lua", "../private/secret.lua"),
        ("demo/folder", "../private"),
        ("demo/broken.lua", "../private/none.lua"),
        ("demo/inside.lua", "plain.lua"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    are_out_of_reach(&sandbox, &["file.lua", "folder/secret.lua", "broken.lua"]);
    sandbox.write("demo/main.lua", "require 'inside'");
    sandbox.render_raw("demo/main.lua", 0);
}

#[test]
fn a_script_replays_from_its_trace() {
    let sandbox = Sandbox::new();
    for script in ["rom:templates/amiga.lua", "rom:tutorial/2-palette.lua"] {
        sandbox.succeed(&["trace", script, "--frames", "4", "-o", "script.trace"]);
        let replayed = sandbox.render_raw("script.trace", 3);
        assert_same_picture(&replayed, &sandbox.render_raw(script, 3), script);
    }
}

#[test]
fn check_and_profile_work_on_a_script() {
    let sandbox = Sandbox::new();
    let source = "program { machines = { 'ocs' } }\nfunction frame()\n  amiga.set('FMODE', 3)\n  \
                  memory.fill(0, 123, 0)\nend";
    sandbox.write("wrong.lua", source);
    let checked = sandbox.run(&["check", "wrong.lua"]);
    assert_eq!(checked.status, Some(1));
    assert!((checked.stdout + &checked.stderr).contains("wrong.lua:3"));

    let profile = sandbox.succeed(&["profile", "wrong.lua", "--json"]).stdout;
    let profile: serde_json::Value = serde_json::from_str(&profile).unwrap();
    assert_eq!(profile["cpu_memory_bytes"], 123);
}

#[test]
fn the_debugger_says_which_lua_line_coloured_a_pixel() {
    let sandbox = Sandbox::new();
    let source = "program { machines = { 'ocs' } }\nlocal list = copper.list()\nlist:wait(100)\n\
                  local color = list:color(0, 0)\nlist:install()\ncolor:set(0xff0000)\n";
    sandbox.write("red.lua", source);
    let commands = std::fs::File::open(sandbox.write("commands", "frame\nwhy 100 200\nquit\n"));
    let mut debugger = sandbox.command(&["debug", "red.lua", "--console"]);
    let answer = debugger.stdin(commands.unwrap()).output().unwrap().stdout;
    let answer = String::from_utf8(answer).unwrap();
    assert!(answer.contains("red.lua:6"), "{answer}");
}

#[test]
fn a_playlist_fades_from_a_script_that_has_ended_to_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("white.lua", "screen.open() screen.clear(255)");
    sandbox.write("red.png", Picture::from_rgb(320, 200, vec![[255, 0, 0]; 64_000]).to_png());
    let playlist = "machines = ['vga']\n[[playlist]]\nscene = 'white.lua'\nseconds = 2\n\
                    [[playlist]]\nscene = 'red.png'\nseconds = 2\ntransition = 'fade'\n";
    let scene = common::load(&Request::new(sandbox.write("both.toml", playlist)));
    let [white, fading, red] = [20, 130, 240].map(|n| common::frame_of(&scene, n).pixel(9, 9));
    assert_eq!([white, red], [0xffffff, 0xff0000]);
    assert!((1..0xc0).contains(&(fading & 0xff)), "{fading:06x}");
}
