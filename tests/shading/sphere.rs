//! Pattern shading: the light is a still picture, and it costs nothing.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use amiga::Observer;
use bus::custom::BLTSIZE;
use bus::{AmigaBus, Beam, Model, Step};
use effects::amiga::pattern_sphere::{Plan, Sphere};

use crate::common::{Sandbox, assert_same_picture, project};
use crate::shading::rig::{AMIGAS, Rig, brightness, lores, near};

fn start(model: Model, settings: &str) -> (Rig, Plan) {
    let rig = Rig::new("pattern-sphere", model, settings);
    let plan = Plan::new(rig.scene.settings()).unwrap();
    (rig, plan)
}

/// Sends a ray through a point of the screen, counted from the sphere's centre, and says which
/// band it meets on its way in and on its way out.
fn ray_tracer(sphere: Sphere) -> impl Fn(f64, f64) -> [Option<usize>; 2] {
    let ((sin_tilt, cos_tilt), (sin_roll, cos_roll)) =
        ((sphere.tilt * TAU).sin_cos(), (sphere.roll * TAU).sin_cos());
    let axis = [-sin_roll * cos_tilt, cos_roll * cos_tilt, sin_tilt];
    let heights: Vec<_> =
        (0..sphere.bands).map(|band| sphere.band(band).map(|turns| (turns * TAU).cos())).collect();
    let eye = Sphere::EYE;
    let focal_length = sphere.radius * (eye * eye - 1.0).sqrt();
    move |x, y| {
        let (x, y) = (x / focal_length, -y / focal_length);
        let square = x * x + y * y + 1.0;
        let root = (eye * eye - square * (eye * eye - 1.0)).sqrt();
        [-root, root].map(|root| {
            let t = (eye + root) / square;
            let height = t * x * axis[0] + t * y * axis[1] + (eye - t) * axis[2];
            heights.iter().position(|&[north, south]| (south..=north).contains(&height))
        })
    }
}

/// A leak or a stray line would lie far from any band that could explain it.
fn check_a_turn(model: Model, settings: &str) {
    let (mut rig, plan) = start(model, settings);
    let (width, height) = (plan.display().width() as usize, plan.display().height() as usize);
    // How far a straight line can be from its arc.
    let slack =
        0.3 + 1.3 * f64::from(plan.radius) * (1.0 - (TAU / 2.0 / f64::from(plan.segments)).cos());
    rig.frames(2);
    for _ in 0..rig.scene.period().unwrap() {
        let phase = rig.draw_in_one_frame();
        let trace = ray_tracer(plan.sphere(phase));
        let planes_at = |x: f64, y: f64| {
            // Seen edge-on at the rim, a band is too thin to hit. Rays that just miss go there.
            let (x, y) = (x - (width / 2) as f64, y - (height / 2) as f64);
            let to_rim = (f64::from(plan.radius) - 1e-6) / (x * x + y * y).sqrt();
            let scale = if (0.998..1.0).contains(&to_rim) { to_rim } else { 1.0 };
            let [outside, inside] = trace(x * scale, y * scale);
            let is_odd = |band: usize| band.min(plan.bands as usize - 1 - band) % 2 == 1;
            [outside.is_some(), inside.is_some(), outside.is_some_and(is_odd)]
        };
        for (at, number) in rig.colour_numbers(width, height).into_iter().enumerate() {
            let (x, y) = (at % width, at / width);
            let expected = planes_at(x as f64 + 0.5, y as f64 + 0.5);
            for (plane, &expected) in expected[..plan.vector_planes as usize].iter().enumerate() {
                let is_set = number >> plan.pattern_planes >> plane & 1 == 1;
                assert!(
                    is_set == expected
                        || near(x, y, slack, |x, y| planes_at(x, y)[plane] == is_set),
                    "{model} {settings}: at phase {phase}, plane {plane} is wrong at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn a_whole_turn_fits_its_frames_and_matches_a_ray_traced_sphere() {
    AMIGAS.into_iter().for_each(|model| check_a_turn(model, ""));
}

#[test]
fn so_do_other_numbers_of_bands_and_planes() {
    for model in AMIGAS {
        check_a_turn(model, "frames=20 bands=12 vector_planes=3 segments=64");
        check_a_turn(model, "frames=20 bands=2 vector_planes=1 backdrop=none");
    }
}

#[test]
fn the_automatic_radius_always_fits_the_frame() {
    for model in AMIGAS {
        for cut in ["palette", "blitter"] {
            for more in [
                "",
                "bands=12",
                "vector_planes=3",
                "backdrop=still",
                "backdrop=sky",
                "backdrop=none bands=2",
            ] {
                let (mut rig, _) = start(model, &format!("frames=16 cut={cut} {more}"));
                rig.frames(2);
                (0..16).for_each(|_| _ = rig.draw_in_one_frame());
            }
        }
    }
    let (too_large, _) = start(Model::Ocs, "radius=128 cut=blitter");
    assert_eq!(too_large.scene.period(), None);
}

#[derive(Default)]
struct BlitWrites(BTreeSet<usize>);

impl Observer for BlitWrites {
    fn blit_wrote(&mut self, _: Beam, address: u32, _: u16) {
        self.0.insert(address as usize);
    }
}

#[test]
fn after_start_up_only_the_blitter_writes_pixels_and_never_to_the_pattern() {
    for model in AMIGAS {
        let (mut rig, plan) = start(model, "frames=16");
        let mut lowest_plane = usize::MAX;
        for _ in 0..2 {
            rig.frame();
            lowest_plane = rig.planes().into_iter().fold(lowest_plane, usize::min);
        }
        let plane_bytes = (plan.display().width() / 8 * plan.display().height()) as usize;
        let pattern = rig.planes()[..plan.pattern_planes as usize].to_vec();

        let (mut amiga, mut blitted) = (rig.amiga().clone(), BlitWrites::default());
        for step in rig.frames(16) {
            match &step {
                Step::Mem { address, bytes } => {
                    assert!(*address as usize + bytes.len() <= lowest_plane)
                }
                Step::Fill { .. } => panic!("the CPU fills memory"),
                _ => {}
            }
            let mut wait = step.apply_to_amiga(&mut amiga);
            while let Some(rest) = wait {
                wait = amiga.run_observed(rest, u32::MAX, &mut blitted).rest;
            }
        }
        assert!(blitted.0.len() > 4000);
        for start in pattern {
            assert_eq!(blitted.0.range(start..start + plane_bytes).next(), None);
        }
    }
}

#[test]
fn shading_changes_the_picture_but_not_one_write_or_blit() {
    for model in AMIGAS {
        let [mut shaded, mut flat] =
            ["shading=true", "shading=false"].map(|shading| start(model, shading).0);
        // The palette goes into both copper lists at start-up.
        assert!(shaded.frames(2) != flat.frames(2));
        assert!(shaded.frames(20) == flat.frames(20));
        assert!(shaded.picture() != flat.picture());
    }
}

#[test]
fn the_palette_shows_the_pattern_on_a_band_and_hides_it_elsewhere() {
    for model in AMIGAS {
        let (mut rig, plan) = start(model, "backdrop=none");
        rig.frames(2);
        let palette = *rig.amiga().palette();
        let rows: Vec<&[u32]> = palette.chunks(1 << plan.pattern_planes).collect();
        let [no_band, outside, inside, both] = rows[..4] else { unreachable!() };
        assert!(no_band.iter().all(|&colour| colour == no_band[0]));
        assert_eq!(both, outside);
        assert!(outside[1..].is_sorted_by(|&a, &b| brightness(a) < brightness(b)));
        assert!(
            inside
                .iter()
                .zip(outside)
                .all(|(&inside, &outside)| brightness(inside) < 0.5 * brightness(outside))
        );
    }
}

#[test]
fn the_bulb_is_towards_the_upper_right() {
    let (mut rig, _) = start(Model::Aga, "");
    rig.frames(2);
    let numbers = rig.colour_numbers(320, 256);
    let brightest: Vec<usize> = (0..numbers.len()).filter(|&at| numbers[at] & 15 == 15).collect();
    assert!(!brightest.is_empty() && brightest.iter().all(|at| at % 320 > 160 && at / 320 < 128));
}

#[test]
fn the_blitter_cuts_out_the_same_picture_with_a_blit_for_each_pattern_plane() {
    for model in AMIGAS {
        for more in ["", "vector_planes=1", "vector_planes=3 pattern_planes=2 backdrop=none"] {
            let [(mut palette, plan), (mut blitter, _)] = ["palette", "blitter"]
                .map(|cut| start(model, &format!("radius=48 cut={cut} {more}")));
            let [by_palette, by_blitter] = [&mut palette, &mut blitter].map(|rig| {
                rig.frames(9);
                rig.frame()
                    .iter()
                    .filter(|step| matches!(step, Step::Reg { offset: BLTSIZE, .. }))
                    .count()
            });
            assert_eq!(by_blitter, by_palette + plan.pattern_planes as usize);
            assert_same_picture(&blitter.picture(), &palette.picture(), more);
        }
    }
}

#[test]
fn only_a_moving_backdrop_moves() {
    for model in AMIGAS {
        for (backdrop, has_detail, moves) in [
            ("none", false, false),
            ("sky", true, false),
            ("still", true, false),
            ("moving", true, true),
        ] {
            let (mut rig, _) = start(model, &format!("backdrop={backdrop}"));
            let [before, after] = [3, 10].map(|frames| {
                rig.frames(frames);
                let picture = rig.picture();
                (0..256).map(|y| lores(&picture, 9, y)).collect::<Vec<_>>()
            });
            assert_eq!(
                (before.iter().any(|&colour| colour != before[0]), before != after),
                (has_detail, moves),
                "{backdrop}"
            );
        }
    }
}

#[test]
fn what_a_chip_set_cannot_show_is_refused_with_the_reason() {
    let refuse = |machine, settings: &[&str], reason| {
        let mut arguments = vec!["render", "pattern-sphere", "-o", "x.png", "--machine", machine];
        arguments.extend(settings.iter().flat_map(|setting| ["--set", setting]));
        let ran = Sandbox::new().run(&arguments);
        let words: Vec<&str> = ran.stderr.split_whitespace().filter(|&word| word != "|").collect();
        assert!(ran.status != Some(0) && words.join(" ").contains(reason), "{}", ran.stderr);
    };
    refuse("ocs", &["pattern_planes=4"], "make 6, but ocs has colour registers for 5");
    refuse("ocs", &["vector_planes=3", "backdrop=moving"], "3 vector and 1 backdrop planes make 6");
    refuse("aga", &["pattern_planes=6"], "make 9, but aga shows 8 at most");
    refuse("aga", &["pattern_planes=5", "backdrop=sky"], "32 MOVEs on each line");
}

/// `RASTERBOX_BLESS=1` writes it anew.
#[test]
fn the_light_of_the_68000_sphere_is_this_pattern() {
    let (mut rig, plan) = start(Model::Ocs, "");
    rig.frames(2);
    // The display is wider than the sphere, which lies in its middle.
    let (rows, row_bytes) = (2 * plan.radius as usize, plan.display().width() as usize / 8);
    let ram = rig.amiga().chip_ram();
    let plane = |&at: &usize| ram[at..].chunks(row_bytes).take(rows);
    let middle = (row_bytes - rows / 8) / 2..(row_bytes + rows / 8) / 2;
    let planes = rig.planes();
    let pattern: Vec<_> =
        planes[..3].iter().flat_map(plane).map(|row| &row[middle.clone()]).collect();
    let path = project("roms/68000/light.bpl");
    if std::env::var_os("RASTERBOX_BLESS").is_some() {
        std::fs::write(&path, pattern.concat()).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == pattern.concat());
}
