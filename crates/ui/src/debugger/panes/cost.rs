//! What `rasterbox profile` says about this frame.

use debug::{Debugger, Profile, pictures};
use egui::{Grid, Sense, Ui, vec2};

use crate::debugger::widgets::{code, colour};
use crate::theme;

pub fn show(ui: &mut Ui, model: &Debugger) {
    let profile = Profile::of(model.log(), model.sources());
    let Some(dma) = &profile.dma else {
        ui.label(code(profile.to_string()));
        return;
    };
    let total = dma.slots.total() as f32;
    Grid::new("slots").spacing((12.0, 0.0)).min_row_height(17.0).show(ui, |ui| {
        for (user, count) in dma.slots.by_user().into_iter().filter(|&(user, _)| profile.has(user))
        {
            let share = count as f32 / total;
            ui.label(user.to_string());
            ui.label(code(format!("{count:>6} slots {:>5.1}%", 100.0 * share)));
            let (bar, _) = ui.allocate_exact_size(vec2(200.0 * share, 10.0), Sense::hover());
            let fill = colour(pictures::slot_colour(user));
            ui.painter().rect(bar, 2, fill, (1.0, theme::OUTLINE), egui::StrokeKind::Outside);
            ui.end_row();
        }
    });
    ui.add_space(6.0);
    let ending =
        dma.last_blit_end_line.map(|line| format!(", the last ending on line ${line:02x}"));
    ui.label(format!(
        "{} copper instructions; {} blits{}. The CPU writes {} bytes and {} registers.",
        dma.copper_instructions,
        profile.blits,
        ending.unwrap_or_default(),
        profile.cpu_memory_bytes,
        profile.cpu_register_writes
    ));
    if profile.code.is_none() {
        ui.colored_label(if dma.cpu_fits { theme::FAINT } else { theme::WARNING }, dma.verdict());
    }
}
