//! Pattern shading, as in Nexus 7 by Andromeda, from Miklesz's article in Magazyn Amiga 7/95.
//!
//! However a sphere turns, the light on it looks the same. So that light is painted once, as a
//! still picture in some bitplanes: the pattern. Each frame the blitter draws the sphere's bands,
//! as flat polygons, in other planes. A pixel's colour number is made of both, and the palette
//! does the rest: where a band's bit is set it shows the pattern, and where none is it shows the
//! backdrop, whatever the pattern holds. The shading costs no time at all.
//!
//! The other way is to have the blitter cut the pattern out, with a minterm. That frees a plane
//! of the display, but takes a blit for each plane of the pattern.

mod art;
mod bands;
mod plan;

use bus::{AmigaCpu, Model, Program, ProgramError, custom};
use copper::List;
use drivers::Context;
use drivers::planar::minterm::{A, B, C};
use drivers::planar::{
    self, BETWEEN_LINES, Bitmap, Blitter, ChipRam, CopperLists, Display, set_colours,
};
use drivers::settings::{Setting, SettingError, Settings};
use music::Music;

use super::common::{MACHINES, Turn, VISIBLE_ROWS, program};
use crate::Effect;
pub use bands::{INSIDE, ODD, OUTSIDE, Sphere};
pub use plan::{Backdrop, Cut, Plan, Role};

pub const EFFECT: Effect = Effect {
    name: "pattern-sphere",
    machines: MACHINES,
    is_chunky: false,
    settings,
    start,
    period,
};

fn settings(model: Model) -> Vec<Setting> {
    let (bands, segments, backdrop) =
        if model == Model::Aga { (7, 24, "moving") } else { (6, 18, "sky") };
    let auto = |name, range, help, planned: fn(&Settings) -> Option<i64>| Setting {
        default: "auto".to_owned(),
        automatic: Some(planned),
        ..Setting::integer(name, 0, range, help).or(["auto"])
    };
    vec![
        Setting::switch("shading", true, "show the pattern; without it, the bands are flat"),
        Setting::choice("cut", "palette", &plan::CUTS, "what cuts the pattern to the bands"),
        Setting::integer("bands", bands, 2..=12, "bands of latitude, counting the two caps"),
        Setting::integer("segments", segments, 8..=64, "straight lines round the equator"),
        auto("radius", 32..=128, "in pixels; auto is as large as can be drawn in a frame", |it| {
            Some(Plan::new(it).ok()?.radius.into())
        }),
        auto("pattern_planes", 2..=7, "planes of light; auto takes what is left, up to 4", |it| {
            Some(Plan::new(it).ok()?.pattern_planes.into())
        }),
        Setting::integer(
            "vector_planes",
            2,
            1..=3,
            "1 is the outside, 2 adds the inside, 3 a second colour",
        ),
        Setting::choice(
            "backdrop",
            backdrop,
            &plan::BACKDROPS,
            "what lies behind; sky takes no plane",
        ),
        auto("backdrop_planes", 1..=3, "planes of a still or moving backdrop", |it| {
            Some(Plan::new(it).ok()?.backdrop_planes.into())
        }),
        Setting::choice("palette", "gold", &art::THEMES, "the colours"),
        Turn::setting(128),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let plan = Plan::new(settings)?;
    program(context, |cpu, music| run(cpu, music, settings.clone(), plan))
}

/// A sphere that is too much for a frame drops frames, and not the same ones in each turn.
fn period(settings: &Settings) -> Option<u32> {
    Turn::period(settings).filter(|_| Plan::new(settings).is_ok_and(|plan| plan.fits_a_frame()))
}

/// What the blitter draws in a frame. There are two of these.
struct Drawing {
    vectors: Bitmap,
    /// The pattern as the blitter has cut it out, or else the pattern itself.
    light: Bitmap,
}

async fn run(
    cpu: AmigaCpu,
    music: Music,
    settings: Settings,
    plan: Plan,
) -> Result<(), ProgramError> {
    let mut ram = planar::take_over(&cpu, &music).await;
    let mut lists = CopperLists::new(&cpu, &mut ram, plan.copper_instructions())?;
    let blitter = Blitter::new(&cpu);
    let display = plan.display();
    let theme = settings.choice("palette", &art::THEMES);
    let palette = art::palette(&plan, theme, settings.switch("shading"));

    // The CPU writes pixels only here, at start-up.
    let pattern = ram.bitmap(display.width(), display.height(), plan.pattern_planes)?;
    pattern.paint(&cpu, |x, y| art::pattern(&plan, x, y));
    let backdrop_rows = display.height() + art::TILE_HEIGHT;
    let backdrop = ram.bitmap(display.width(), backdrop_rows, plan.backdrop_planes)?;
    backdrop.paint(&cpu, |x, y| art::backdrop(plan.backdrop_planes, x, y));

    let mut hidden = Drawing::new(&cpu, &mut ram, &plan, pattern)?;
    let mut shown = Drawing::new(&cpu, &mut ram, &plan, pattern)?;

    let turn = Turn::start(&cpu, &settings);
    loop {
        let phase = turn.phase();
        let vectors = plan.around_sphere(hidden.vectors);
        blitter.shapes(vectors, &plan.sphere(phase).edges()).await;
        if plan.cut == Cut::Blitter {
            let sources = [plan.around_sphere(pattern), vectors.plane(0), vectors.plane(1)];
            blitter.combine(plan.around_sphere(hidden.light), sources.map(Some), A & (B | C)).await;
        }

        // The backdrop moves for nothing, too: only its pointers change.
        let travel = if plan.backdrop == Backdrop::Moving { phase } else { 0.0 };
        let top = (travel * f64::from(art::TILE_HEIGHT)) as u32;
        let backdrop = backdrop.area(0, top, display.width(), display.height());
        let plane = |role| match role {
            Role::Pattern(bit) => hidden.light.plane(bit),
            Role::Vector(bit) => hidden.vectors.plane(bit),
            Role::Backdrop(bit) => backdrop.plane(bit),
        };

        let list = lists.begin();
        display.show(list, &plan.roles().into_iter().map(plane).collect::<Vec<_>>());
        set_colours(list, cpu.model(), 0, &palette);
        if plan.backdrop == Backdrop::Sky {
            add_sky(list, &plan);
        }
        lists.show().await?;
        std::mem::swap(&mut hidden, &mut shown);
    }
}

impl Drawing {
    fn new(
        cpu: &AmigaCpu,
        ram: &mut ChipRam,
        plan: &Plan,
        pattern: Bitmap,
    ) -> Result<Self, ProgramError> {
        let mut blank = |planes| {
            let bitmap = ram.bitmap(pattern.width, pattern.height, planes)?;
            cpu.fill(bitmap.address, planes * bitmap.plane_bytes, 0);
            Ok(bitmap)
        };
        let vectors = blank(plan.vector_planes)?;
        let light = if plan.cut == Cut::Blitter { blank(pattern.planes)? } else { pattern };
        Ok(Drawing { vectors, light })
    }
}

/// A backdrop made by the copper. Beside the sphere it is colour 0, but between the bands it is
/// every colour that hides the pattern, and each of those needs a MOVE.
fn add_sky(list: &mut List, plan: &Plan) {
    let display = plan.display();
    let mut last = None;
    for y in VISIBLE_ROWS {
        let row = y - (Display::HEIGHT - display.height()) as i32 / 2;
        let colour = art::sky(y);
        let hiding =
            if (0..display.height() as i32).contains(&row) { plan.hiding_colours() } else { 1 };
        if last.replace((colour, hiding)) != Some((colour, hiding)) {
            list.wait(display.line(row), BETWEEN_LINES);
            for index in 0..hiding {
                list.set(custom::color(index as usize), colour);
            }
        }
    }
}
