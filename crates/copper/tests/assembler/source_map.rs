//! From addresses to lines and labels, and back.

use rasterbox_copper::Assembly;

use super::assemble_files;

fn assembly() -> Assembly {
    let macros = "TWO macro\n dc.w \\1,0\n dc.w \\1,1\n endm";
    let main = " include lib.i\ntop: dc.w $180,0\n rept 2\n TWO $182\n endr\n.end dc.l -2 ; done";
    assemble_files(&[("main.s", main.as_bytes()), ("lib.i", macros.as_bytes())]).unwrap()
}

#[test]
fn an_address_leads_to_its_line_through_macros_and_includes() {
    let assembly = assembly();
    assert_eq!(assembly.locate(3).unwrap().to_string(), "main.s:2");
    let in_macro = assembly.locate(16).unwrap();
    assert_eq!(in_macro.to_string(), "lib.i:3");
    assert_eq!(in_macro.call_site().text(), " TWO $182");
    assert!(assembly.locate(24).is_none());
}

#[test]
fn a_line_leads_to_each_place_that_it_gave() {
    let assembly = assembly();
    assert_eq!(assembly.addresses_of("main.s", 2), [0]);
    assert_eq!(assembly.addresses_of("main.s", 4), [4, 12]);
    assert_eq!(assembly.addresses_of("lib.i", 3), [8, 16]);
    assert_eq!(assembly.addresses_of("main.s", 3), []);
}

#[test]
fn labels() {
    let assembly = assembly();
    assert!(assembly.labels().eq([("top", 0), ("top.end", 20)]));
    assert_eq!(assembly.label(".end"), Some(20));
    assert_eq!(assembly.label_before(6), Some(("top", 6)));
}
