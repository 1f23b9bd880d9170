//! Any file is refused, or is a module that plays and that reads back the same once it is saved.
#![no_main]

use std::cell::RefCell;
use std::rc::Rc;

use bus::{AnyCpu, Cpu, Runner};
use music::{Module, Music, Sequencer, Sound};

const FRAMES: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Sound::from_wav(bytes);
    let Ok(module) = Module::parse(bytes) else { return };
    let saved = Module::parse(&module.to_bytes()).expect("what was saved can be read");
    assert_eq!((&saved.order, &saved.patterns), (&module.order, &module.patterns));
    assert!(Sequencer::song_seconds(&module).is_finite());

    let cpu = AnyCpu::Vga(Cpu::new(Rc::new(RefCell::new(vga::Vga::new()))));
    let (music, module) = (Music::default(), Rc::new(module));
    let mut runner = Runner::new(&cpu, Box::pin(async { Ok(()) }));
    music.enable_card(8000);
    music.play(&cpu, &module, 0).expect("the card has room for any module");
    for _ in 0..FRAMES {
        runner.run_frame().expect("music does not fail");
        music.mix_card(1.0 / cpu.common().frame_rate());
        for heard in music.channels() {
            module.sample(heard.sample).map(|sample| sample.level_after(heard.bytes_played));
        }
    }
});
