use crate::commands::words;
use crate::common::Sandbox;

/// COLOR00 = $f80, and the end.
const ORANGE: [u8; 8] = [0x01, 0x80, 0x0f, 0x80, 0xff, 0xff, 0xff, 0xfe];

#[test]
fn an_image_runs_on_aga_from_address_zero() {
    let sandbox = Sandbox::new();
    sandbox.write("chip.DAT", ORANGE);
    assert_eq!(sandbox.render_raw("chip.DAT", 0).pixel(99, 99), 0xff8800);
    assert!(sandbox.succeed(&["list", "chip.DAT"]).stdout.contains("on aga"));
}

#[test]
fn a_zx0_image_is_unpacked() {
    // The Elias-gamma length 8 (0000001), "new offset" (1), the literals, and the end marker.
    let packed = [&[0b0000_0011][..], &ORANGE, &[0x55, 0x55, 0x80]].concat();
    let sandbox = Sandbox::new();
    sandbox.write("chip.zx0", &packed);
    assert_eq!(sandbox.render_raw("chip.zx0", 0).pixel(99, 99), 0xff8800);
    sandbox.write("cut.zx0", &packed[..5]);
    sandbox.refuse(&words("list cut.zx0"), 1, &["cut.zx0", "not valid ZX0"]);
}

#[test]
fn an_image_too_large_for_the_machine_is_refused_with_both_sizes() {
    let sandbox = Sandbox::new();
    sandbox.write("chip.dat", vec![0xff; 600_000]);
    sandbox.succeed(&words("list chip.dat"));
    sandbox.refuse(&words("list chip.dat --machine ocs"), 1, &["chip.dat", "600000", "524288"]);
}
