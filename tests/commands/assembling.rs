//! `rasterbox asm`, sources that run, and `-I` and `-D`.

use super::words;
use crate::common::Sandbox;

const GREEN: u32 = 0x00ff00;
const BLUE: u32 = 0x0000ff;

/// Its list is blue, until the code makes it green.
const PROGRAM: &str = "
        move.w  #$0f0,shade
        move.l  #list,CUSTOM+COP1LC
        move.w  #$7fff,CUSTOM+INTENA
idle:   bra.s   idle
        data_c
list:   dc.w    BPLCON0,$0200,COLOR00
shade:  dc.w    $00f,-1,-2
";

/// The background in frame 5, after a command line's other words.
fn background(sandbox: &Sandbox, scene: &str) -> u32 {
    sandbox.succeed(&words(&format!("render {scene} --frame 5 --raw -o x.png")));
    sandbox.picture("x.png").pixel(100, 100)
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// A list whose colour is `SHADE` shifted by `SHIFT`, which an include elsewhere defines.
fn list_that_needs_options() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("src/x.s", " include shade.i\n dc.w COLOR00,SHADE<<SHIFT,-1,-2");
    sandbox.write("kit/shade.i", "SHADE = $f");
    sandbox
}

#[test]
fn asm_writes_an_executable_with_symbols_and_lines_unless_stripped() {
    let sandbox = Sandbox::new();
    sandbox.write("x.s", "begin: moveq #0,d0\n rts");
    sandbox.succeed(&words("asm x.s -o full"));
    assert!(
        ["begin", "LINE", "x.s"].iter().all(|it| contains(&sandbox.read("full"), it.as_bytes()))
    );
    sandbox.succeed(&words("asm x.s --strip -o bare"));
    let longs: [u32; 10] = [0x3f3, 0, 1, 0, 0, 1, 0x3e9, 1, 0x7000_4e75, 0x3f2];
    assert_eq!(sandbox.read("bare"), longs.map(u32::to_be_bytes).concat());
}

#[test]
fn a_failed_asm_quotes_each_error_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("x.s", " addq #9,d0\n nop\n include more.i");
    sandbox.write("more.i", " nop\n jmp nowhere ; \x1b[2J");
    let ran = sandbox.run(&words("asm x.s -o x"));
    for phrase in ["x.s:1: ", " addq #9,d0", "more.i:2: `nowhere` is not defined"] {
        assert!(ran.stderr.contains(phrase) && !ran.stderr.contains('\x1b'), "{}", ran.stderr);
    }
    sandbox.write("more.i", "");
    sandbox.write("x.s", " rts\n include more.i");
    sandbox.refuse(&words("asm x.s -o more.i"), 2, &["also an input"]);
    assert_eq!(sandbox.names(), ["more.i", "x.s"]);
}

#[test]
fn every_command_that_takes_a_source_takes_folders_and_names() {
    let sandbox = list_that_needs_options();
    for command in [
        "asm src/x.s -o x",
        "copper asm src/x.s -o x.bin",
        "render src/x.s --frame 0 --raw -o x.png",
        "check src/x.s --frames 1",
        "profile src/x.s --frame 0",
        "trace src/x.s --frames 1 -o x.trace",
        "export src/x.s -o x.dat",
        "bench src/x.s --frames 1",
        "debug src/x.s --console",
        "list src/x.s",
    ] {
        sandbox.succeed(&words(&format!("{command} -Ikit -DSHIFT -D SHIFT=2*2")));
    }
    assert_eq!(sandbox.picture("x.png").pixel(100, 100), GREEN);
    sandbox.succeed(&words("copper asm src/x.s -I kit -D SHIFT -o x.bin"));
    assert_eq!(sandbox.read("x.bin")[3], 0x1e);
    sandbox.refuse(&words("list src/x.s -DSHIFT"), 1, &["`shade.i`", "-I"]);
    sandbox.refuse(&words("list src/x.s -Ikit -DSHIFT=4+"), 1, &["cannot define `SHIFT=4+`"]);
    sandbox.refuse(&words("list fire -DSHIFT"), 2, &["fire has none"]);
}

#[test]
fn a_scene_has_keys_for_folders_and_names_and_the_command_line_wins() {
    let sandbox = list_that_needs_options();
    let keys = "include = ['../kit']\n[define]\nSHIFT = 0\n[program]\n";
    sandbox.write("src/x.toml", format!("{keys}copper = 'x.s'"));
    assert_eq!(sandbox.render_raw("src/x.toml", 0).pixel(100, 100), BLUE);
    sandbox.succeed(&words("render src/x.toml -D SHIFT=4 --raw -o x.png"));
    assert_eq!(sandbox.picture("x.png").pixel(100, 100), GREEN);
    sandbox.write("fire.toml", format!("{keys}effect = 'fire'"));
    sandbox.refuse(&words("list fire.toml"), 1, &["fire.toml:1", "only for an assembler source"]);
}

#[test]
fn a_saved_scene_keeps_the_folders_and_names_that_were_asked_for() {
    let sandbox = list_that_needs_options();
    let mut request = scene::Request::new(sandbox.path("src/x.s"));
    request.assembler.include_folders.push(sandbox.path("kit"));
    request.assembler.defines.push(("SHIFT".into(), "4".into()));
    sandbox.write("src/saved.toml", crate::common::load(&request).to_toml());
    assert_eq!(sandbox.render_raw("src/saved.toml", 0).pixel(100, 100), GREEN);
}

#[test]
fn a_source_that_cannot_be_linked_alone_shows_its_list_with_a_warning() {
    let sandbox = Sandbox::new();
    for (code, cause) in [
        (" xref play\n jsr play", "another module"),
        (" include libraries/asl.i\n move.l #ASL_Hail,d0", "libraries/asl.i"),
    ] {
        sandbox.write("x.s", format!("{code}\nlist: dc.w COLOR00,$0f0,-1,-2"));
        let warning = sandbox.succeed(&words("render x.s --frame 0 --raw -o x.png")).stderr;
        assert!(warning.contains(cause) && warning.contains("only the copper list"), "{warning}");
        assert_eq!(sandbox.picture("x.png").pixel(100, 100), GREEN);
        sandbox.refuse(&words("asm x.s -o x"), 1, &["x.s:2", cause]);
    }
    sandbox.write("x.s", " addq #9,d0\nlist: dc.w COLOR00,$0f0,-1,-2");
    sandbox.refuse(&words("render x.s -o x.png"), 1, &["x.s:1", "from 1 to 8"]);
}

#[test]
fn a_source_runs_its_instructions_unless_its_list_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("x.s", PROGRAM);
    sandbox.write("program.toml", "[program]\nexecutable = 'x.s'");
    sandbox.write("list.toml", "[program]\ncopper = 'x.s'");
    sandbox.succeed(&words("asm x.s -o x.exe"));
    sandbox.succeed(&words("export x.s -o x.dat"));
    sandbox.succeed(&words("export x.s -o ran.s"));
    for scene in ["x.s", "program.toml", "x.exe", "ran.s"] {
        assert_eq!(background(&sandbox, scene), GREEN, "{scene}");
    }
    for scene in ["x.s --entry list", "list.toml", "x.dat"] {
        assert_eq!(background(&sandbox, scene), BLUE, "{scene}");
    }
    sandbox.write("x.s", " dc.l -2");
    sandbox.refuse(&words("list program.toml"), 1, &["no instruction", "`copper`"]);
}

#[test]
fn a_program_with_an_org_runs_at_its_address() {
    let sandbox = Sandbox::new();
    let program = PROGRAM.replace("data_c", "org $50000");
    sandbox.write("x.s", format!(" org $40000\n jumpptr start\n illegal\nstart:{program}"));
    assert_eq!(background(&sandbox, "x.s"), GREEN);
}

#[test]
fn a_program_that_an_a500_cannot_run_starts_on_aga() {
    let sandbox = Sandbox::new();
    for (source, machine) in [
        (PROGRAM.to_owned(), "on ocs"),
        (format!(" extb.l d0{PROGRAM}"), "on aga"),
        (PROGRAM.replace("$0200", "$0210"), "on aga"),
        (format!("{PROGRAM} bss_c\n ds.b 520000"), "on aga"),
    ] {
        sandbox.write("x.s", &source);
        assert!(sandbox.succeed(&words("list x.s")).stdout.contains(machine), "{source}");
    }
}

/// A program that turns the screen green only if the whole of its data has arrived.
fn program_of(kibibytes: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    let longs = 256 * kibibytes;
    let check = format!(
        " lea counts,a0\n moveq #0,d0\nnext: cmp.l (a0)+,d0\nwrong: bne.s wrong\n addq.l #1,d0\n \
         cmp.l #{longs},d0\n bne.s next"
    );
    let counts = format!(" data\ncounts: rept {longs}\n dc.l REPTN\n endr");
    sandbox.write("x.s", [&check, PROGRAM, &counts].concat());
    sandbox
}

/// 80 KiB need three lists of blocks.
#[test]
fn an_exported_disk_starts_the_program() {
    let sandbox = program_of(80);
    assert!(sandbox.succeed(&words("export x.s -o x.adf")).stderr.contains("the program"));
    assert_eq!(sandbox.render_raw("x.adf", 50).pixel(100, 100), GREEN);
    sandbox.write("x.s", " rts\n dcb.b 820<<10,1");
    sandbox.succeed(&words("export x.s -o x.adf"));
    sandbox.write("x.s", " rts\n dcb.b 830<<10,1");
    sandbox.refuse(&words("export x.s -o x.adf"), 1, &["does not fit"]);
}

#[test]
#[ignore = "needs FS-UAE"]
fn an_exported_disk_starts_the_program_on_fs_uae() {
    let sandbox = program_of(80);
    sandbox.succeed(&words("export x.s -o x.adf"));
    sandbox.fs_uae("--adf x.adf --machine ocs --seconds 45 x.png");
    assert_eq!(sandbox.picture("x.png").pixel(100, 100), GREEN);
}
