//! Errors and warnings.

use super::{assembled, assert_bytes, assert_refused, warnings};

#[test]
fn an_error_names_the_line_the_cause_and_the_nearest_name() {
    assert_refused("\n dc.w COLOUR00,0", &["x.s:2:", "`COLOUR00`", "did you mean `COLOR00`"]);
    assert_refused("a\n.here dc.w .hree", &["did you mean `.here`"]);
    assert_refused(" incldue x", &["unknown directive", "did you mean `include`"]);
    assert_refused("section a,data", &["indent"]);
    assert_refused(" dc.x 1", &["unknown size `.x`"]);
    assert_refused(" dc.w 300<<8", &["76800", "word"]);
    assert_refused(" dc.b -129", &["byte"]);
    assert_refused(" dc.w $12g4", &["hexadecimal"]);
    assert_refused(" dc.w 1/0", &["division by zero"]);
    assert_refused(" dc.w (1", &["`)`"]);
    assert_refused(" dc.w 1,", &["missing"]);
    assert_refused(" dc.b \"open", &["closing quote"]);
    assert_refused(" ds.w -1", &["negative"]);
    assert_refused("a\na", &["x.s:2:", "already defined at x.s:1"]);
    assert_refused(" org 0\n dc.l 1\n org 2\n dc.w 2", &["x.s:4:", "over other data"]);
    assert_refused(" assert 1>2", &["1>2"]);
    assert_refused(" fail too wide", &["too wide"]);
}

#[test]
fn unbalanced_blocks_are_refused_where_they_open() {
    assert_refused("\n if 1\n dc.w 0", &["x.s:2:", "no `endc`"]);
    assert_refused("\n rept 2\n dc.w 0", &["x.s:2:", "no `endr`"]);
    assert_refused("\nm macro\n dc.w 0", &["x.s:2:", "no `endm`"]);
    for closer in ["endc", "else", "endr", "endm", "mexit"] {
        assert_refused(&format!(" {closer}"), &[closer]);
    }
}

#[test]
fn an_error_in_a_macro_names_its_call() {
    assert_refused("m macro\n dc.w \\1\n endm\n m 1\n m nope", &["x.s:2:", "called at x.s:5"]);
}

#[test]
fn a_faulty_definition_is_blamed_and_not_its_use() {
    assert_refused(" dc.w a\na = nowhere", &["x.s:2:", "`nowhere`"]);
    assert_refused(" dc.w a\na = b\nb = a", &["circle"]);
    assert_refused(" ds.b tail+1\ntail", &["`tail` still changes"]);
}

#[test]
fn a_blank_ends_the_operands_with_a_warning() {
    assert_bytes(&assembled(" dc.w 1 + 2"), "0001");
    for source in [" dc.w 1 + 2", "a = 2 * 3", "b=1\n dc.w 4 | b ; why", " dc.w $180 $fff"] {
        assert!(warnings(source)[0].contains("a blank ends"), "{source}");
    }
    assert_eq!(warnings(" rept 9\n dc.w 1 + 2\n endr").len(), 1);
}

#[test]
fn plain_comments_give_no_warning() {
    for comment in ["* 4 planes", "- black", "two more", "; + 2", "***"] {
        assert_eq!(warnings(&format!(" dc.w 1 {comment}")), [""; 0]);
    }
}

#[test]
fn words_at_an_odd_address_get_a_warning() {
    assert!(warnings(" dc.b 1\n dc.w 2")[0].contains("`even`"));
}

#[test]
fn a_message_can_name_a_file_in_any_alphabet() {
    let mut files = |_: &std::path::Path| Ok(b"twice\ntwice\n".to_vec());
    let error = rasterbox_copper::assemble("демо.s", &mut files).unwrap_err();
    assert_eq!(error.to_string(), "демо.s:2: `twice` is already defined at демо.s:1");
}
