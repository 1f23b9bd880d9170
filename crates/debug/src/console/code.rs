//! What the console prints of a real CPU and its source.

use guest::{Computer, CpuRegister, Flow};

use super::reports::{in_columns, lines_or};
use crate::breakpoint::level_or_vector;
use crate::{Debugger, Place};

pub(super) fn computer(debugger: &Debugger) -> Result<&dyn Computer, String> {
    debugger.computer().ok_or_else(|| "this program runs on an ideal CPU, which has no code".into())
}

pub(super) fn register(CpuRegister { name, value, bits }: CpuRegister) -> String {
    format!("{name:<3} ${value:0digits$x}", digits = usize::from(bits).div_ceil(4))
}

pub(super) fn registers(debugger: &Debugger) -> Result<String, String> {
    let flags = computer(debugger)?.flags();
    let cell =
        |(it, is_changed)| format!("{:<14}", register(it) + if is_changed { "*" } else { "" });
    let cells: Vec<String> = debugger.cpu_registers().map(cell).collect();
    let floats = computer(debugger)?.floats().into_iter();
    let floats: String = floats.map(|(depth, number)| format!("\nst{depth} {number:?}")).collect();
    Ok(format!("{}\nflags {flags}{floats}", in_columns(&cells, 4)))
}

pub(super) fn disassembly(debugger: &Debugger, words: &[&str]) -> Result<String, String> {
    const USUAL_COUNT: u16 = 12;
    let pc = computer(debugger)?.pc();
    let count = words.get(1).map_or(Ok(USUAL_COUNT), |count| crate::number(count))?.into();
    let start = match words.first() {
        Some(address) => debugger.address_of(address)?,
        None => debugger.code_before(pc, count / 4),
    };
    let lines = debugger.disassemble(start).take(count);
    let marked = lines.map(|it| format!("{} {it}", if it.address == pc { '>' } else { ' ' }));
    Ok(lines_or(marked, "there is no memory there"))
}

pub(super) fn stack(debugger: &Debugger) -> Result<String, String> {
    computer(debugger)?;
    let sources = debugger.sources();
    let lines = debugger.stack().into_iter().map(|caller| {
        let how = match caller.flow {
            None => "at".to_owned(),
            Some(Flow::Interrupt(vector)) => {
                format!("interrupt {} after", level_or_vector(vector, debugger.log()))
            }
            Some(Flow::Exception(vector)) => format!("exception {vector} from"),
            Some(_) => "called from".to_owned(),
        };
        let has_line = sources.line(caller.address).is_some();
        let routine = sources.symbols().routine_at(caller.address).filter(|_| has_line);
        let routine = routine.map(|name| format!(", in {name}")).unwrap_or_default();
        format!("{how} {}{routine}", sources.name(&Place::Code(caller.address)))
    });
    Ok(lines_or(lines, ""))
}

/// The lines around the current one.
pub(super) fn source(debugger: &Debugger, count: u32) -> Result<String, String> {
    let current = debugger.current_line().ok_or("there is no source line here")?;
    let text = debugger.sources().text(&current.file);
    let text = text.ok_or_else(|| format!("{} is not at hand", current.file))?;
    let first = current.line.saturating_sub(count / 3);
    let lines = (1..).zip(text.lines()).filter(|&(number, _)| number >= first);
    let marked = lines.take(count as usize).map(|(number, line)| {
        format!("{} {number:>5}  {line}", if number == current.line { '>' } else { ' ' })
    });
    Ok(format!("{}\n{}", current.file, lines_or(marked, "")))
}
