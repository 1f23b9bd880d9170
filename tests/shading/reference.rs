//! The scenes are true on another emulator: a short trace, played to its end by a 68000 on FS-UAE,
//! leaves the picture that it leaves here.

use crate::common::{Sandbox, assert_same_picture};

fn matches_fs_uae(scene: &str, machine: &str, settings: &[&str]) {
    let sandbox = Sandbox::new();
    // On AGA the copies of a whole postcard are more than the player's ROM holds.
    if settings.contains(&"picture=low.png") {
        sandbox.succeed(&[
            "convert",
            "rom:pictures/postcard.png",
            "--size",
            "280x128",
            "-o",
            "low.png",
        ]);
    }
    // A short turn takes the scene well away from its first picture in a few frames.
    let mut arguments =
        vec!["trace", scene, "--machine", machine, "--frames", "4", "-o", "x.trace"];
    arguments.extend(settings.iter().chain(&["frames=16"]).flat_map(|setting| ["--set", setting]));
    sandbox.succeed(&arguments);

    sandbox.fs_uae("x.trace x.png");
    assert_same_picture(&sandbox.render_raw("x.trace", 12), &sandbox.picture("x.png"), scene);
}

macro_rules! cases {
    ($($name:ident: $scene:literal on $machine:ident $(, $setting:literal)*;)*) => {$(
        #[test]
        #[ignore = "needs FS-UAE"]
        fn $name() {
            matches_fs_uae($scene, stringify!($machine), &[$($setting),*]);
        }
    )*};
}

cases! {
    bars_ocs: "copper-bars" on ocs;
    bars_aga: "copper-bars" on aga;
    sphere_ocs: "pattern-sphere" on ocs;
    sphere_aga: "pattern-sphere" on aga;
    sphere_cut_by_the_blitter: "pattern-sphere" on ocs, "cut=blitter", "backdrop=moving";
    cube_ocs: "copper-cube" on ocs;
    cube_aga: "copper-cube" on aga;
    fold_ocs: "copper-fold" on ocs;
    fold_aga: "copper-fold" on aga, "picture=low.png";
    relief: "relief" on aga;
    relief_car: "relief-car" on aga;
}
