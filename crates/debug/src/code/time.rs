//! Where a real CPU's time went in one frame.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::CodeLog;
use crate::SourceMap;

/// Of each table, in text and in JSON.
const ROWS_PRINTED: usize = 12;
const ROWS_KEPT: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CodeProfile {
    pub instructions: u64,
    /// The length of the frame, in the chips' clocks.
    pub clocks: u32,
    /// Those in which the CPU waited for DMA to leave it a slot.
    pub stalled: u64,
    /// Those in which it slept until an interrupt.
    pub asleep: u64,
    /// Each table has the dearest first. The first two are empty for a program with no such thing.
    pub by_symbol: Vec<Share>,
    pub by_line: Vec<Share>,
    pub by_address: Vec<Share>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Share {
    pub name: String,
    /// Of the lowest instruction that it counts.
    pub address: u32,
    pub instructions: u64,
    /// With those that were lost to DMA, but not those asleep.
    pub clocks: f64,
    pub stalled: u64,
}

impl Share {
    fn add(&mut self, other: &Share) {
        self.instructions += other.instructions;
        self.clocks += other.clocks;
        self.stalled += other.stalled;
    }
}

impl CodeProfile {
    pub(crate) fn of(code: &CodeLog, sources: &SourceMap) -> Self {
        let mut shares: HashMap<u32, Share> = HashMap::new();
        // The time before the first instruction is sleep, or the way into its handler.
        let mut asleep = u64::from(code.executed.first().map_or(code.clocks, |first| first.clock));
        if let Some(first) = code.executed.first().filter(|_| !code.began_asleep) {
            shares.entry(first.address).or_default().clocks = std::mem::take(&mut asleep) as f64;
        }
        // The instructions that start in one clock share it, and the last has the rest of its time.
        let mut groups = code.executed.chunk_by(|a, b| a.clock == b.clock).peekable();
        while let Some(group) = groups.next() {
            let end = groups.peek().map_or(code.clocks, |next| next[0].clock);
            let rest = end.saturating_sub(group[0].clock + 1);
            for (index, executed) in group.iter().enumerate() {
                let rest = if index + 1 == group.len() { rest } else { 0 };
                let (busy, idle) = if executed.is_idle { (0, rest) } else { (rest, 0) };
                asleep += u64::from(idle);
                shares.entry(executed.address).or_default().add(&Share {
                    instructions: 1 + u64::from(executed.repeats),
                    clocks: 1.0 / group.len() as f64 + f64::from(busy),
                    stalled: executed.stalled.into(),
                    ..Share::default()
                });
            }
        }
        let mut shares: Vec<(u32, Share)> = shares.into_iter().collect();
        shares.sort_unstable_by_key(|&(address, _)| address);
        let symbols = sources.symbols();
        let by_symbol = |address| match sources.is_system(address) {
            true => Some("(the system)".to_owned()),
            false => Some(symbols.routine_at(address)?.to_owned()),
        };
        CodeProfile {
            instructions: shares.iter().map(|(_, share)| share.instructions).sum(),
            clocks: code.clocks,
            stalled: shares.iter().map(|(_, share)| share.stalled).sum(),
            asleep,
            by_symbol: table(&shares, |it| {
                by_symbol(it).filter(|_| sources.labels().next().is_some())
            }),
            by_line: table(&shares, |it| Some(symbols.line_at(it)?.to_string())),
            by_address: table(&shares, |it| Some(symbols.describe(it))),
        }
    }
}

/// Adds up the shares that get the same name.
fn table(shares: &[(u32, Share)], name: impl Fn(u32) -> Option<String>) -> Vec<Share> {
    let mut rows: HashMap<String, Share> = HashMap::new();
    for &(address, ref share) in shares {
        if let Some(name) = name(address) {
            rows.entry(name.clone())
                .or_insert(Share { name, address, ..Share::default() })
                .add(share);
        }
    }
    let mut rows: Vec<Share> = rows.into_values().collect();
    rows.iter_mut().for_each(|row| row.clocks = (100.0 * row.clocks).round() / 100.0);
    rows.sort_unstable_by(|a, b| b.clocks.total_cmp(&a.clocks).then(a.address.cmp(&b.address)));
    rows.truncate(ROWS_KEPT);
    rows
}

impl fmt::Display for CodeProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |clocks: f64| 100.0 * clocks / f64::from(self.clocks.max(1));
        write!(f, "CPU instructions     {:>7}", self.instructions)?;
        for (name, clocks) in [("lost to DMA", self.stalled), ("asleep", self.asleep)] {
            if clocks > 0 {
                write!(f, "\n  clocks {name:<12}{clocks:>7} {:>5.1}%", percent(clocks as f64))?;
            }
        }
        let tables =
            [("Symbol", &self.by_symbol), ("Line", &self.by_line), ("Address", &self.by_address)];
        for (title, rows) in tables.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            write!(f, "\n\n clocks  frame  to DMA     runs  {title}")?;
            for Share { name, instructions, clocks, stalled, .. } in rows.iter().take(ROWS_PRINTED)
            {
                let share = percent(*clocks);
                write!(f, "\n{clocks:>7.0} {share:>5.1}% {stalled:>7} {instructions:>8}  {name}")?;
            }
        }
        Ok(())
    }
}
