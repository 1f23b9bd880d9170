use rasterbox_bus::trace::{Trace, Writer};
use rasterbox_bus::{Model, Step, Wait, custom};

fn parse(machine: &str, body: &str) -> Result<Trace, (u32, String)> {
    let text = format!("rasterbox-trace 1\nmachine {machine}\n{body}");
    text.parse::<Trace>().map_err(|error| (error.line, error.message))
}

#[test]
fn reads_every_amiga_step() {
    let body =
        "mem 1000 01800F00\nfill 7ffff 1 aa\nreg 96 8280\nloop\nframe\nline 12c\ndelay a\nblit";
    let trace = parse("ocs", body).unwrap();
    assert_eq!((trace.model, trace.loop_start), (Model::Ocs, Some(3)));
    assert_eq!(
        trace.steps,
        [
            Step::Mem { address: 0x1000, bytes: vec![0x01, 0x80, 0x0f, 0x00] },
            Step::Fill { address: 0x7ffff, count: 1, byte: 0xaa },
            Step::Reg { offset: custom::DMACON, value: 0x8280 },
            Step::Wait(Wait::Frame),
            Step::Wait(Wait::Line(300)),
            Step::Wait(Wait::Delay(10)),
            Step::Wait(Wait::Blit),
        ]
    );
}

#[test]
fn case_blanks_and_comments_do_not_matter() {
    let messy = parse("VGA # a PC\r", "\r\n\t OUTW\t3C4  0F02#all planes\r\n# nothing\nIn 3DA");
    assert_eq!(messy, parse("vga", "outw 3c4 f02\nin 3da"));
    assert_eq!(messy.unwrap().steps[0], Step::OutW { port: 0x3c4, value: 0x0f02 });
}

#[test]
fn writes_the_text_of_the_format() {
    let body = "mem 0a0000 00ff\nfill 0a0002 10 07\nout 3c8 01\noutw 3c4 0f02\nin 3da\n\
                peek 0a0001\nframe\nline 18f\ndelay 3\n";
    let mut writer = Writer::new(Vec::new(), Model::Vga).unwrap();
    for step in parse("vga", body).unwrap().steps {
        writer.step(&step).unwrap();
    }
    let text = String::from_utf8(writer.into_inner()).unwrap();
    assert_eq!(text, format!("rasterbox-trace 1\nmachine vga\n{body}"));
}

#[test]
fn a_long_write_is_split_into_lines_that_follow_on() {
    let mut writer = Writer::new(Vec::new(), Model::Aga).unwrap();
    writer.step(&Step::Mem { address: 0x10, bytes: vec![7; 1025] }).unwrap();
    let trace: Trace = String::from_utf8(writer.into_inner()).unwrap().parse().unwrap();
    assert_eq!(
        trace.steps,
        [
            Step::Mem { address: 0x10, bytes: vec![7; 1024] },
            Step::Mem { address: 0x410, bytes: vec![7] }
        ]
    );
}

#[test]
fn each_mistake_names_its_line_and_cause() {
    for (machine, body, line, cause) in [
        ("ocs", "frme", 3, "did you mean `frame`?"),
        ("agga", "", 2, "did you mean `aga`?"),
        ("ocs", "\nout 3c8 0", 4, "not a step of machine ocs"),
        ("vga", "blit", 3, "not a step of machine vga"),
        ("ocs", "reg 180", 3, "lacks its word"),
        ("ocs", "reg 180 0 0", 3, "one word too many"),
        ("ocs", "reg 181 0", 3, "not even"),
        ("ocs", "reg 200 0", 3, "below 200"),
        ("ocs", "reg 180 $fff", 3, "no prefix"),
        ("ocs", "reg 180 +1", 3, "no prefix"),
        ("ocs", "reg 180 10000", 3, "the limit is ffff"),
        ("ocs", "delay 1ffffffffffffffff", 3, "the limit is ffffffff"),
        ("ocs", "mem 0 abc", 3, "pairs"),
        ("ocs", "mem 7ffff 0000", 3, "0 to 7ffff"),
        ("aga", "fill 0 ffffffff 0", 3, "0 to 1fffff"),
        ("vga", "peek 0", 3, "a0000 to bffff"),
        ("ocs", "frame\nloop\nreg 180 0", 4, "a wait"),
        ("ocs", "loop\nframe\nloop\nframe", 5, "the first is on line 3"),
        ("ocs", "machine aga", 3, "only once"),
    ] {
        let (found_line, message) = parse(machine, body).unwrap_err();
        assert!(found_line == line && message.contains(cause), "{body}: {found_line}: {message}");
    }
}

#[test]
fn the_opening_lines_are_required() {
    for (text, cause) in [
        ("", "must start with"),
        ("machine ocs", "must start with"),
        ("rasterbox-trace 2\nmachine ocs", "version 2"),
        ("rasterbox-trace 1\nframe", "second step"),
    ] {
        let error = text.parse::<Trace>().unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
    }
}

#[test]
fn registers_are_found_by_name_and_by_offset() {
    assert!(custom::ALL.is_sorted_by(|a, b| a.1 < b.1));
    for (name, offset) in
        [("BLTSIZE", 0x58), ("AUD3VOL", 0xd8), ("DIWHIGH", 0x1e4), ("FMODE", 0x1fc)]
    {
        assert_eq!(custom::name(offset), Some(name));
        assert_eq!(custom::offset(&name.to_lowercase()), Some(offset));
    }
    assert_eq!(custom::name(0x68), None);
}

#[test]
fn what_is_written_can_be_read_even_if_a_step_strays_outside_memory() {
    let mut writer = Writer::new("\u{feff}".as_bytes().to_vec(), Model::Ocs).unwrap();
    writer.step(&Step::Mem { address: 0x7ffff, bytes: vec![1, 2] }).unwrap();
    writer.step(&Step::Mem { address: u32::MAX, bytes: vec![1, 2] }).unwrap();
    writer.step(&Step::Fill { address: 0x7fffe, count: u32::MAX, byte: 3 }).unwrap();
    writer.step(&Step::Reg { offset: 0xf181, value: 4 }).unwrap();
    writer.start_loop().unwrap();
    writer.step(&Step::Wait(Wait::Frame)).unwrap();
    let trace: Trace = String::from_utf8(writer.into_inner()).unwrap().parse().unwrap();
    let expected = [
        Step::Mem { address: 0x7ffff, bytes: vec![1] },
        Step::Fill { address: 0x7fffe, count: 2, byte: 3 },
        Step::Reg { offset: 0x180, value: 4 },
        Step::Wait(Wait::Frame),
    ];
    assert_eq!((&trace.steps[..], trace.loop_start), (&expected[..], Some(3)));
}
