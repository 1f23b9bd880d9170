//! What one frame costs: the DMA slots that each user took, and the CPU's share of the bus.

use std::fmt;

use amiga::Owner;
use bus::Model;
use machine::memory_written;
use scene::{Error, Scene};
use serde::Serialize;

use crate::{CodeProfile, Log, SourceMap};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Profile {
    pub machine: &'static str,
    pub frame: u64,
    pub cpu_memory_bytes: u64,
    /// On the VGA these are port writes, an `outw` counting as one.
    pub cpu_register_writes: u64,
    pub blits: u64,
    #[serde(flatten)]
    pub dma: Option<Dma>,
    /// For a real CPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<CodeProfile>,
}

/// The Amiga's part of a [`Profile`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Dma {
    pub slots: Slots,
    pub copper_instructions: u64,
    /// `None` without blits, or if the last runs on into the next frame.
    pub last_blit_end_line: Option<u16>,
    /// One for each register write, and each word (OCS) or long word (AGA) of memory touched.
    pub cpu_slots_needed: u64,
    /// A real CPU cannot use two slots in a row, so it gets fewer than are free.
    pub cpu_slots_available: u64,
    pub cpu_fits: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Slots {
    pub refresh: u64,
    pub bitplanes: u64,
    pub sprites: u64,
    pub audio: u64,
    pub copper: u64,
    pub blitter: u64,
    /// These two are 0 with an ideal CPU.
    pub disk: u64,
    pub cpu: u64,
    pub free: u64,
}

/// Who a slot went to, in the groups that a profile counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotUser {
    Refresh,
    Bitplanes,
    Sprites,
    Audio,
    Copper,
    Blitter,
    Disk,
    Cpu,
    Free,
}

impl SlotUser {
    pub const ALL: [SlotUser; 9] = {
        use SlotUser::*;
        [Refresh, Bitplanes, Sprites, Audio, Copper, Blitter, Disk, Cpu, Free]
    };

    pub fn of(slot: Option<(Owner, u32)>) -> Self {
        match slot.map(|(owner, _)| owner) {
            None => SlotUser::Free,
            Some(Owner::Bitplane(_)) => SlotUser::Bitplanes,
            Some(Owner::Sprite(_)) => SlotUser::Sprites,
            Some(Owner::Audio(_)) => SlotUser::Audio,
            Some(Owner::Copper) => SlotUser::Copper,
            Some(Owner::Blitter(_)) => SlotUser::Blitter,
            Some(Owner::Disk) => SlotUser::Disk,
            Some(Owner::Cpu) => SlotUser::Cpu,
            Some(_) => SlotUser::Refresh,
        }
    }
}

impl fmt::Display for SlotUser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// `plane 1`, `sprite 0`, `blitter D`: numbered as the hardware manual does.
pub fn owner_name(owner: Owner) -> String {
    match owner {
        Owner::Bitplane(plane) => format!("plane {}", plane + 1),
        Owner::Sprite(sprite) => format!("sprite {sprite}"),
        Owner::Audio(channel) => format!("audio {channel}"),
        Owner::Blitter(channel) => format!("blitter {channel:?}"),
        owner => SlotUser::of(Some((owner, 0))).to_string(),
    }
}

impl Dma {
    pub fn verdict(&self) -> String {
        format!(
            "The CPU's writes would {}fit a real machine: they need {} slots, and a CPU can get {} \
             of the free ones.",
            if self.cpu_fits { "" } else { "not " },
            self.cpu_slots_needed,
            self.cpu_slots_available
        )
    }
}

impl Slots {
    fn count(log: &Log) -> Self {
        let mut counts = [0; SlotUser::ALL.len()];
        for &slot in &log.slots {
            counts[SlotUser::of(slot) as usize] += 1;
        }
        let [refresh, bitplanes, sprites, audio, copper, blitter, disk, cpu, free] = counts;
        Slots { refresh, bitplanes, sprites, audio, copper, blitter, disk, cpu, free }
    }

    pub fn by_user(self) -> [(SlotUser, u64); 9] {
        let Slots { refresh, bitplanes, sprites, audio, copper, blitter, disk, cpu, free } = self;
        let counts = [refresh, bitplanes, sprites, audio, copper, blitter, disk, cpu, free];
        std::array::from_fn(|index| (SlotUser::ALL[index], counts[index]))
    }

    pub fn total(self) -> u64 {
        self.by_user().iter().map(|(_, count)| count).sum()
    }
}

/// Runs a scene up to `frame` and measures that frame.
pub fn profile(scene: &Scene, frame: u64) -> Result<Profile, Error> {
    let mut session = scene.start()?;
    (0..frame).try_for_each(|_| session.run_frame())?;
    let log = Log::record(&mut session);
    session.take_failure()?;
    let mut sources = SourceMap::of(scene);
    sources.follow(&session);
    Ok(Profile::of(&log, &sources))
}

impl Profile {
    /// Whether this machine has such a user of slots at all.
    pub fn has(&self, user: SlotUser) -> bool {
        self.code.is_some() || !matches!(user, SlotUser::Disk | SlotUser::Cpu)
    }

    pub fn of(log: &Log, sources: &SourceMap) -> Self {
        let is_real = sources.has_real_cpu();
        let cpu_register_writes =
            log.events.iter().filter(|event| event.is_cpu_register_write()).count() as u64;
        let memory = || {
            let stepped = log.events.iter().filter_map(|event| memory_written(event.step()?));
            stepped.chain(
                log.writes.iter().filter(|it| it.site.is_some()).map(|it| (it.address, it.bytes)),
            )
        };
        let dma = log.model.is_amiga().then(|| {
            let bus_bytes = if log.model == Model::Aga { 4 } else { 2 };
            let accesses = |(address, count)| {
                (u64::from(address) % bus_bytes + u64::from(count)).div_ceil(bus_bytes)
            };
            let slots = Slots::count(log);
            let cpu_slots_needed = match is_real {
                true => slots.cpu,
                false => cpu_register_writes + memory().map(accesses).sum::<u64>(),
            };
            let free_runs = log.slots.split(|slot| slot.is_some_and(|it| it.0 != Owner::Cpu));
            let cpu_slots_available = free_runs.map(|run| run.len().div_ceil(2) as u64).sum();
            Dma {
                slots,
                copper_instructions: log.events.iter().filter_map(|e| e.ran()).count() as u64,
                last_blit_end_line: log.blits.last().and_then(|blit| Some(blit.end?.line)),
                cpu_slots_needed,
                cpu_slots_available,
                cpu_fits: is_real || cpu_slots_needed <= cpu_slots_available,
            }
        });
        Profile {
            machine: log.model.name(),
            frame: log.frame,
            cpu_memory_bytes: memory().map(|(_, count)| u64::from(count)).sum(),
            cpu_register_writes,
            blits: log.blits.len() as u64,
            dma,
            code: is_real.then(|| CodeProfile::of(&log.code, sources)),
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Frame {} on {}\n", self.frame, self.machine)?;
        let Some(dma) = &self.dma else {
            writeln!(f, "CPU memory bytes     {:>7}", self.cpu_memory_bytes)?;
            write!(f, "CPU port writes      {:>7}", self.cpu_register_writes)?;
            return self.code.iter().try_for_each(|code| write!(f, "\n{code}"));
        };
        let total = dma.slots.total();
        writeln!(f, "DMA slots            {total:>7}")?;
        for (user, count) in dma.slots.by_user().into_iter().filter(|it| self.has(it.0)) {
            writeln!(f, "  {user:<19}{count:>7} {:>5.1}%", 100.0 * count as f64 / total as f64)?;
        }
        writeln!(f, "\nCopper instructions  {:>7}", dma.copper_instructions)?;
        write!(f, "Blits                {:>7}", self.blits)?;
        match dma.last_blit_end_line {
            Some(line) => writeln!(f, "  the last ended on line ${line:02x} ({line})")?,
            None if self.blits > 0 => writeln!(f, "  the last runs on into the next frame")?,
            None => writeln!(f)?,
        }
        writeln!(f, "CPU memory bytes     {:>7}", self.cpu_memory_bytes)?;
        writeln!(f, "CPU register writes  {:>7}", self.cpu_register_writes)?;
        match &self.code {
            Some(code) => code.fmt(f),
            None => write!(f, "\n{}", dma.verdict()),
        }
    }
}
