//! The task that runs beside the program, in the place of a timer interrupt.

use std::cell::RefMut;

use bus::{AmigaCpu, AnyCpu, VgaCpu, Wait};

use super::{Music, State};
use crate::output::{LINE_CLOCKS, Paula};
use crate::voice::Voice;
use crate::{CHANNELS, CLOCK_HZ};

/// Four voices, and for how many colour clocks they hold.
type Tick = ([Voice; CHANNELS], u32);

/// Its functions give `None` when it is time to end.
struct Task {
    music: Music,
    cpu: AnyCpu,
    number: u64,
}

/// The first tick is worked out at once, so that the caller can already ask about it.
pub(super) fn start(music: &Music, cpu: &AnyCpu) {
    let mut state = music.0.borrow_mut();
    state.tasks_started += 1;
    state.task = Some(state.tasks_started);
    state.tick_time = (cpu.common().frame_count(), 0.0);
    let task = Task { music: music.clone(), cpu: cpu.clone(), number: state.tasks_started };
    drop(state);
    let Some(first) = task.tick() else { return };
    cpu.common().beside(async move {
        match &task.cpu {
            AnyCpu::Amiga(cpu) => task.drive_paula(cpu, first).await,
            AnyCpu::Vga(cpu) => task.feed_card(cpu, first).await,
        };
    });
}

impl Task {
    async fn drive_paula(&self, cpu: &AmigaCpu, (mut voices, mut clocks): Tick) -> Option<()> {
        loop {
            let beam = cpu.beam();
            let into_frame = u32::from(beam.line) * LINE_CLOCKS + u32::from(beam.clock);
            self.state()?.tick_time = (beam.frame, seconds(into_frame));
            let filter = self.music.with_tune(|tune| tune.sequencer.wants_filter());
            self.state()?.paula.switch_filter(cpu, filter == Some(true));
            let stopping = self.state()?.paula.prepare(cpu, &voices);
            if let Some(stopping) = stopping {
                cpu.wait(Wait::Delay(stopping)).await;
                self.state()?.paula.start(cpu, &voices);
                cpu.wait(Wait::Delay(Paula::START_CLOCKS)).await;
                self.state()?.paula.set_repeats(cpu, &voices);
                clocks = clocks.saturating_sub(stopping + Paula::START_CLOCKS);
            }
            cpu.wait(Wait::Delay(clocks)).await;
            (voices, clocks) = self.next_tick()?;
        }
    }

    async fn feed_card(&self, cpu: &VgaCpu, (mut voices, mut clocks): Tick) -> Option<()> {
        let mut into_frame = 0.0;
        loop {
            self.state()?.tick_time = (cpu.frame_count(), into_frame);
            if self.state()?.card_rate.is_some() {
                self.state()?.card.queue(into_frame, voices);
            }
            into_frame += seconds(clocks);
            while into_frame >= 1.0 / cpu.frame_rate() {
                cpu.frame().await;
                into_frame -= 1.0 / cpu.frame_rate();
            }
            (voices, clocks) = self.next_tick()?;
        }
    }

    fn next_tick(&self) -> Option<Tick> {
        self.state()?.mix.advance();
        self.tick()
    }

    fn tick(&self) -> Option<Tick> {
        let mut state = self.state()?;
        let tick = state.mix.tick();
        let changes = state.mix.tune.as_mut().map(|tune| std::mem::take(&mut tune.bank.changes));
        for (address, byte) in changes.unwrap_or_default() {
            state.write(&self.cpu, address, &[byte]);
        }
        if tick.is_none() {
            state.silence(&self.cpu);
        }
        tick
    }

    fn state(&self) -> Option<RefMut<'_, State>> {
        Some(self.music.0.borrow_mut()).filter(|state| state.task == Some(self.number))
    }
}

fn seconds(clocks: u32) -> f64 {
    f64::from(clocks) / f64::from(CLOCK_HZ)
}
