//! What the console's commands that only look print.

use std::ops::Range;

use super::code;
use crate::pictures::{Bitmap, Layout};
use crate::{Debugger, Entry, Finding, Listing, Register, blits};

pub(super) fn lines_or(lines: impl Iterator<Item = String>, otherwise: &str) -> String {
    let text = lines.collect::<Vec<_>>().join("\n");
    if text.is_empty() { otherwise.into() } else { text }
}

pub(super) fn in_columns(cells: &[String], columns: usize) -> String {
    lines_or(cells.chunks(columns).map(|row| row.join("  ").trim_end().to_owned()), "")
}

pub(super) fn breakpoints(debugger: &Debugger) -> String {
    let numbered = (1..).zip(&debugger.breakpoints);
    lines_or(numbered.map(|(number, it)| format!("breakpoint {number}: {it}")), "no breakpoints")
}

/// The copper's instructions, or the CPU's accesses if there are none.
pub(super) fn list(debugger: &Debugger, count: usize) -> String {
    let around = |current: Option<usize>, rows: usize| -> Range<usize> {
        let first = current.unwrap_or(0).saturating_sub(count / 4).min(rows.saturating_sub(count));
        first..rows.min(first.saturating_add(count))
    };
    let line = |entry: Entry, is_current: bool| {
        let beam = entry.run.map(|(_, beam)| format!("${:03x},${:02x}", beam.line, beam.clock));
        format!("{} {:>8}  {entry}", if is_current { ">" } else { " " }, beam.unwrap_or("-".into()))
    };
    let listing = Listing::of(debugger);
    if !listing.is_empty() {
        let current = listing.current(debugger);
        let rows = around(current, listing.len());
        return lines_or(
            rows.map(|row| line(listing.entry(row, debugger), Some(row) == current)),
            "",
        );
    }
    let current = debugger.log().events_until(debugger.moment()).len().checked_sub(1);
    let rows = around(current, debugger.log().events.len());
    let lines = rows.map(|row| line(Entry::of_event(row, debugger), Some(row) == current));
    lines_or(lines, "nothing runs in this frame")
}

pub(super) fn registers(debugger: &Debugger, names: &[&str]) -> Result<String, String> {
    if names.is_empty() {
        let (width, columns) = if debugger.model().is_amiga() { (8, 5) } else { (30, 2) };
        let cell = |(register, value, earlier): (Register, u32, Option<u32>)| {
            let mark = if earlier.is_some() { '*' } else { ' ' };
            format!("{register:<width$} {}{mark}", register.format(value))
        };
        let chips = in_columns(&debugger.registers().map(cell).collect::<Vec<_>>(), columns);
        return Ok(
            chips + &code::registers(debugger).map_or(String::new(), |it| format!("\n\n{it}"))
        );
    }
    let line = |name: &&str| {
        match (debugger.computer(), name.to_lowercase().as_str()) {
            (_, "cpu") => return code::registers(debugger),
            (Some(computer), "flags") => return Ok(format!("flags {}", computer.flags())),
            (Some(computer), name) if let Some(it) = computer.register(name) => {
                return Ok(code::register(it));
            }
            (Some(computer), "pc") => return Ok(format!("pc  ${:06x}", computer.pc())),
            _ => {}
        }
        let register = Register::named(name, debugger.model())?;
        let value = register.value(debugger.chips());
        let text = format!("{register} {}  {}", register.format(value), register.describe(value));
        Ok(text.trim_end().to_owned())
    };
    Ok(names.iter().map(line).collect::<Result<Vec<_>, String>>()?.join("\n"))
}

pub(super) fn palette(debugger: &Debugger) -> String {
    let cell = |(number, rgb)| format!("{number:>3} #{rgb:06x}");
    in_columns(&debugger.chips().palette().iter().enumerate().map(cell).collect::<Vec<_>>(), 8)
}

pub(super) fn memory(debugger: &Debugger, address: &str, count: u16) -> Result<String, String> {
    const ROW_BYTES: u32 = 16;
    let (address, chips) = (debugger.address_of(address)?, debugger.chips());
    let layout = Layout::as_the_cpu_sees(chips);
    let start = layout.locate(address, chips).unwrap_or(u32::MAX);
    let is_chip_memory = chips.model().memory().contains(&address) || debugger.computer().is_none();
    let row_addresses = ROW_BYTES / if is_chip_memory { layout.bytes_an_address(chips) } else { 1 };
    let bitmap = Bitmap { address: start, row_bytes: count.into(), modulo: 0, rows: 1, layout };
    let byte = |x| match is_chip_memory {
        true => bitmap.byte(x, 0, chips),
        false => debugger.peek(address.checked_add(x)?),
    };
    let bytes: Vec<u8> = (0..count.into()).map_while(byte).collect();
    let row = |(index, bytes): (u32, &[u8])| {
        let digits =
            |pair: &[u8]| pair.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let words: Vec<String> = bytes.chunks(2).map(digits).collect();
        format!("${:06x}  {}", address + row_addresses * index, words.join(" "))
    };
    Ok(lines_or((0..).zip(bytes.chunks(ROW_BYTES as usize)).map(row), "there is no memory there"))
}

pub(super) fn blits(debugger: &Debugger) -> String {
    let lines = (1..).zip(&debugger.log().blits).map(|(number, logged)| {
        let (blit, span) = (&logged.blit, blits::span(logged));
        let (shape, formula, details) =
            (blits::shape(blit), blits::formula(blit), blits::details(blit));
        format!("{number:>3}  {span}  {shape}  {formula}  ({})", details.join("; "))
    });
    lines_or(lines, "no blits in this frame")
}

pub(super) fn findings(findings: &[Finding], debugger: &Debugger) -> String {
    let lines = findings.iter().map(|finding| finding.headline(debugger.sources()));
    lines_or(lines, "no mistakes in this frame")
}
