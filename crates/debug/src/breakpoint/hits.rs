//! When in a frame a breakpoint is met.

use std::path::Path;

use bus::Step;
use guest::Flow;
use machine::{Machine, Moment, Site, memory_written};

use super::Breakpoint;
use crate::{Actor, Event, Log, SourceMap};

impl Breakpoint {
    /// In order of time. `start` is the machine as the log's frame starts.
    pub(crate) fn hits(&self, log: &Log, start: &Machine, sources: &SourceMap) -> Vec<Moment> {
        let code = &log.code;
        let mut hits: Vec<Moment> = match self {
            Breakpoint::Beam { line, clock } => Vec::from_iter(log.arrival(*line, *clock)),
            Breakpoint::If(breakpoint, condition) => {
                let mut machine = None;
                let holds = |&moment: &Moment| {
                    let machine = machine.get_or_insert_with(|| start.clone());
                    machine.run_to(moment, &mut ());
                    condition.holds(machine, sources)
                };
                breakpoint.hits(log, start, sources).into_iter().filter(holds).collect()
            }
            Breakpoint::Watch { place, bytes } => {
                let Ok(first) = sources.address_of(place) else { return Vec::new() };
                let stepped = |event: &Event| Some((event.at, memory_written(event.step()?)?));
                let logged = log.writes.iter().map(|it| (it.at, (it.address, it.bytes)));
                let writes = logged.chain(log.events.iter().filter_map(stepped));
                let overlaps = |&(_, (address, count)): &(Moment, (u32, u32))| {
                    address < first.saturating_add(*bytes) && first < address.saturating_add(count)
                };
                writes.filter(overlaps).map(|(at, _)| at).collect()
            }
            Breakpoint::Interrupt(wanted) | Breakpoint::Exception(wanted) => {
                let is_wanted = |flow| match (self, flow) {
                    (Breakpoint::Interrupt(_), Flow::Interrupt(vector)) => {
                        wanted.is_none_or(|it| it == level_or_vector(vector, log))
                    }
                    (Breakpoint::Exception(_), Flow::Exception(vector)) => {
                        wanted.is_none_or(|it| it == vector)
                    }
                    _ => false,
                };
                // A handler whose first instruction is in the next frame is met as that starts.
                let entered = |index| {
                    code.executed
                        .get(index)
                        .map_or(Moment::start_of(log.frame + 1), |it| code.moment(it))
                };
                let handlers = code.handlers.iter().filter(|&&(_, flow)| is_wanted(flow));
                handlers.map(|&(index, _)| entered(index)).collect()
            }
            _ => {
                let addresses = self.addresses(sources);
                let events = log.events.iter().filter(|event| self.is_met_by(event, &addresses));
                let executed = code.executed.iter().filter(|it| addresses.contains(&it.address));
                events.map(|event| event.at).chain(executed.map(|it| code.moment(it))).collect()
            }
        };
        hits.sort_unstable();
        hits
    }

    fn is_met_by(&self, event: &Event, addresses: &[u32]) -> bool {
        match (self, &event.actor) {
            (Breakpoint::Register(register), _) => {
                event.write.is_some_and(|write| register.includes(write.register))
            }
            // A label or a line can also stand between an instruction's two words.
            (_, Actor::Copper(ran)) => {
                addresses.iter().any(|address| (ran.address..ran.address + 4).contains(address))
            }
            (Breakpoint::Source { file, line }, Actor::Cpu { site: Site::Line(origin), .. }) => {
                addresses.is_empty()
                    && origin.line() == *line
                    && Path::new(origin.file()).ends_with(file)
            }
            (&Breakpoint::Port(wanted), Actor::Cpu { step, .. }) => match *step {
                Step::Out { port, .. } => port == wanted,
                Step::OutW { port, .. } => port == wanted || port.wrapping_add(1) == wanted,
                _ => false,
            },
            _ => false,
        }
    }
}

/// Amiga coders know an interrupt by its level, and PC coders by its vector.
pub(crate) fn level_or_vector(vector: u8, log: &Log) -> u8 {
    const SPURIOUS_INTERRUPT: u8 = 24;
    if log.model.is_amiga() { vector.wrapping_sub(SPURIOUS_INTERRUPT) } else { vector }
}
