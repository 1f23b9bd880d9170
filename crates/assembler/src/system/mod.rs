//! What the include files of the Amiga's development kit define, for sources that come without.
//!
//! The chips' names and the libraries' offsets are always there. The operating system's structures
//! and macros come with the first of its includes that is asked for and not found. A source's own
//! definitions win over all of them.

mod functions;
mod hardware;
mod structures;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use functions::{function_name, functions};
pub(crate) use hardware::value as hardware_value;

/// The name and text of the file that stands in for the kit's macros.
pub(crate) const MACROS: (&str, &str) = ("built-in/macros.i", include_str!("macros.i"));

/// Each name as it is spelt, and its value, by the name in upper case.
type Names = BTreeMap<String, (String, i32)>;

fn by_upper_case(names: impl Iterator<Item = (String, i32)>) -> Names {
    names.map(|(name, value)| (name.to_ascii_uppercase(), (name, value))).collect()
}

/// What `amiga.lib` would give a linker.
static LINKED: LazyLock<Names> = LazyLock::new(|| {
    let offsets = functions::libraries().flat_map(functions).chain(functions::OTHER_NAMES);
    let offsets = offsets.map(|(name, offset)| (format!("_LVO{name}"), offset));
    by_upper_case(offsets.chain([("_AbsExecBase".to_owned(), 4)]))
});

static STRUCTURES: LazyLock<Names> = LazyLock::new(|| by_upper_case(structures::names()));

fn tables(with_structures: bool) -> impl Iterator<Item = &'static Names> {
    [&LINKED, &STRUCTURES].into_iter().take(1 + usize::from(with_structures)).map(|it| &**it)
}

pub(crate) fn value(name: &str, with_structures: bool) -> Option<i32> {
    let name = name.to_ascii_uppercase();
    hardware_value(&name).or_else(|| Some(tables(with_structures).find_map(|it| it.get(&name))?.1))
}

pub(crate) fn names<'a>(with_structures: bool) -> impl Iterator<Item = &'a str> {
    let spelt = tables(with_structures).flat_map(Names::values).map(|(name, _)| name.as_str());
    hardware::names().chain(spelt)
}

/// An include file that comes with the kit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Include {
    Hardware,
    /// Its usual names and macros are here.
    BuiltIn,
    Absent,
}

const SYSTEM_FOLDERS: &str = "exec dos graphics intuition libraries devices resources utility \
    workbench hardware lvo lvos diskfont datatypes gadgets prefs rexx";

const BUILT_IN_FILES: &str = "types nodes lists libraries memory interrupts tasks ports io \
    devices errors execbase exec funcdef macros strings ables exec_lib dos dosextens dos_lib gfx \
    gfxbase view copper rastport text graphics_lib intuition_lib intuitionbase cia_lib trackdisk \
    input inputevent resident semaphores timer timer_lib audio keyboard misc misc_lib potgo_lib \
    utility_lib tagitem lvo lvos";

pub(crate) fn include(name: &str) -> Option<Include> {
    let name = name.to_ascii_lowercase();
    let mut parts = name.rsplit(['/', ':', '\\']);
    let file = parts.next()?.strip_suffix(".i")?;
    let is_among = |word: &str, known: &str| known.split(' ').any(|known| known == word);
    let in_system_folder = parts.any(|part| is_among(part, SYSTEM_FOLDERS));
    match file {
        "custom" | "dmabits" | "intbits" | "adkbits" | "blit" => Some(Include::Hardware),
        _ if !in_system_folder && !file.ends_with("_lib") && !is_among(file, "lvo lvos") => None,
        "cia" => Some(Include::Hardware),
        _ if is_among(file, BUILT_IN_FILES) => Some(Include::BuiltIn),
        _ => Some(Include::Absent),
    }
}
