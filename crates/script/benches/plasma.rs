//! Per-pixel plasmas in Lua, through the emulated VGA. An item is a frame, and the VGA shows 70
//! of them a second.

use std::cell::RefCell;
use std::rc::Rc;

use bus::{AnyCpu, Cpu, Model, Runner};
use divan::Bencher;
use drivers::settings::Settings;
use rasterbox_script::{File, Script};
use vga::Vga;

fn main() {
    divan::main();
}

fn frames(bencher: Bencher, source: &str) {
    let main = File { name: "plasma.lua".to_owned(), bytes: source.into() };
    let start = std::time::Instant::now();
    let assets = Rc::new(|path: &str| Err(format!("there is no {path}")));
    let script = Script::new(main, assets, Rc::new(move || start.elapsed()));
    let declared = script.declaration(Model::Vga).unwrap().settings;
    let settings = Settings::standalone(Model::Vga, declared, &[]).unwrap();
    let cpu = AnyCpu::Vga(Cpu::new(Rc::new(RefCell::new(Vga::new()))));
    let mut runner = Runner::new(&cpu, script.start(cpu.clone().into(), &settings));
    runner.run_frame().unwrap();
    bencher.counter(1_u32).bench_local(|| runner.run_frame().unwrap());
}

/// Runs `statement` for every pixel.
fn per_pixel(bencher: Bencher, statement: &str) {
    let source = format!(
        "screen.open()
        local sin, plot, poke, sine, row = math.sin, screen.plot, memory.poke, {{}}, {{}}
        for i = 0, 255 do sine[i] = math.floor(48 * sin(i * math.pi / 128)) end
        function frame(t)
          for y = 0, 199 do
            for x = 0, 319 do {statement} end
            if row[0] then screen.write(0, y, row) end
          end
        end"
    );
    frames(bencher, &source);
}

const THREE_LOOKUPS: &str = "sine[x + t & 255] + sine[y - t & 255] + sine[x + y + t & 255]";

#[divan::bench]
fn tutorial(bencher: Bencher) {
    frames(bencher, include_str!("../../../roms/tutorial/3-plasma.lua"));
}

#[divan::bench]
fn a_plot_a_pixel(bencher: Bencher) {
    per_pixel(bencher, &format!("plot(x, y, {THREE_LOOKUPS})"));
}

#[divan::bench]
fn a_poke_a_pixel(bencher: Bencher) {
    per_pixel(bencher, &format!("poke(0xa0000 + y * 320 + x, {THREE_LOOKUPS})"));
}

#[divan::bench]
fn three_sines_a_pixel(bencher: Bencher) {
    per_pixel(bencher, "row[x] = 40 * (sin((x + t) / 16) + sin((y - t) / 9) + sin((x + y) / 23))");
}
