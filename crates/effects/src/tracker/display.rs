//! Shows a canvas of eight colours on any machine, the A500 included.

use bus::custom::COPJMP1;
use bus::{AmigaCpu, AnyCpu, ProgramError};
use copper::List;
use drivers::Context;
use drivers::chunky::{Canvas, Mode, Screen, WIDTH, chunky_to_planar, palette};
use drivers::planar::{self, Bitmap};

const PLANES: u32 = 3;
const LIST_BYTES: u32 = 1024;

pub(super) enum Display {
    Chunky(Box<Screen>),
    Planar { cpu: AmigaCpu, bitmap: Bitmap, shown: Canvas },
}

impl Display {
    pub(super) async fn open(context: &Context, colours: &[u32; 8]) -> Result<Self, ProgramError> {
        let AnyCpu::Amiga(cpu) = &context.cpu else {
            let mut screen = Screen::open(context).await;
            screen.set_palette(&palette::padded(colours));
            return Ok(Display::Chunky(Box::new(screen)));
        };
        let (width, height) = (planar::Display::WIDTH, planar::Display::HEIGHT);
        let mut ram = planar::take_over(cpu, &context.music).await;
        let mut list = List::at(ram.allocate(LIST_BYTES)?);
        let bitmap = ram.bitmap(width, height, PLANES)?;
        cpu.fill(bitmap.address, PLANES * bitmap.plane_bytes, 0);
        planar::Display::new(cpu.model(), width, height).show(&mut list, &[bitmap]);
        planar::set_colours(&mut list, cpu.model(), 0, colours);
        list.end();
        list.upload(cpu);
        list.install(cpu);
        cpu.set(COPJMP1, 0);
        Ok(Display::Planar { cpu: cpu.clone(), bitmap, shown: Mode::PAL.canvas() })
    }

    /// Sends the canvas, and waits for the next frame.
    pub(super) async fn show(&mut self, canvas: &Canvas) {
        match self {
            Display::Chunky(screen) => {
                screen.canvas().clone_from(canvas);
                screen.show().await;
            }
            Display::Planar { cpu, bitmap, shown } => {
                let rows = (0..).zip(canvas.rows().zip(shown.rows_mut()));
                for (y, (row, old)) in rows.filter(|(_, (row, old))| row != old) {
                    let mut planes = [0; WIDTH];
                    chunky_to_planar(row, &mut planes);
                    for (plane, bytes) in bitmap.each_plane().zip(planes.chunks(WIDTH / 8)) {
                        cpu.write(plane.word_at(0, y), bytes);
                    }
                    old.copy_from_slice(row);
                }
                cpu.frame().await;
            }
        }
    }
}
