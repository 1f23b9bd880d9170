//! `copper.load`, and patching by label.

use bus::Model::{Ocs, Vga};

use crate::rig::{Rig, fails, passes};

pub const BARS: &str = r#" include "colors.i"
top:    dc.w $180,RED
split:  dc.w $6401,$fffe
        dc.w $180,$0f0
planes: dc.w $0e0,0,$0e2,0
        dc.l -2
other:  dc.w $180,$00f
        dc.l -2
"#;

const LOAD: &str = "local bars = copper.load 'lists/bars.s' ";

#[test]
fn a_source_runs_and_is_patched_by_its_labels() {
    let source = "bars:install()
        wait.frame()
        bars:set('top', 0x111)
        bars:set_line('split', 144)
        bars:set('split', 0x222, 1)
        wait.frame()
        bars:install('other')";
    let mut rig = Rig::new(Ocs, &format!("{LOAD}{source}"));
    let column = |rig: &mut Rig| [55, 56, 99, 100].map(|y| rig.pixel(0, y));
    assert_eq!(column(rig.run(1)), [0xff0000, 0x00ff00, 0x00ff00, 0x00ff00]);
    assert_eq!(column(rig.run(1)), [0x111111, 0x111111, 0x111111, 0x222222]);
    assert_eq!(column(rig.run(2)), [0x0000ff; 4]);
}

#[test]
fn a_source_gets_chip_ram_of_its_own() {
    let source = "local top, planes = bars:address 'top', bars:address 'planes'
        assert(top >= before + 100 and planes == top + 12 and amiga.allocate(2) >= top + 32)
        bars:set_pointer('planes', 0x12345)
        for offset, byte in pairs { [2] = 0, [3] = 1, [6] = 0x23, [7] = 0x45 } do
          assert(memory.peek(planes + offset) == byte)
        end";
    passes(Ocs, &format!("local before = amiga.allocate(100) {LOAD}{source}"));
}

#[test]
fn mistakes_are_named() {
    for (source, phrase) in [
        ("bars:set('splat', 0)", "split"),
        ("bars:set('split', 0)", "not a MOVE"),
        ("bars:set_pointer('top', 0)", "not a MOVE"),
        ("bars:set_line('top', 50)", "not a WAIT"),
        ("bars:set('other', 0, 2)", "the source has ended"),
        ("bars:set('top', 0, -1)", "the source has ended"),
        ("copper.load 'broken.s'", "broken.s:2"),
        ("copper.load 'absent.s'", "there is no absent.s"),
    ] {
        fails(Ocs, &format!("{LOAD}{source}"), 1, phrase);
    }
    fails(Vga, LOAD, 1, "an Amiga");
}
