//! A program's end of the bus: an ideal CPU whose accesses take no time.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::fmt;
use std::future::poll_fn;
use std::panic::Location;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use crate::record::{self, Origin, Recorded};
use crate::{AmigaBus, Beam, Bus, Model, Step, VgaBus, Wait, custom, port};

/// Time that reading a status register lets pass, so that polling loops end.
const VGA_STATUS_CLOCKS: u32 = 3;
const AMIGA_STATUS_CLOCKS: u32 = 4;
/// Input status 1, for colour and for monochrome, and input status 0.
pub(crate) const VGA_STATUS_PORTS: [u16; 3] = [port::INPUT_STATUS, 0x3ba, 0x3c2];

pub(crate) type Task = Pin<Box<dyn Future<Output = ()>>>;

/// What a program and its [`Runner`](crate::Runner) tell each other.
#[derive(Default)]
pub(crate) struct Link {
    /// The wait that was just asked for, and by which Rust line.
    pub(crate) wait: Cell<Option<(Wait, &'static Location<'static>)>>,
    pub(crate) accesses: Cell<u64>,
    pub(crate) bytes: Cell<u64>,
    pub(crate) recording: RefCell<Option<Vec<Recorded>>>,
    /// Bytes a frame, past which recording ends.
    pub(crate) recording_limit: Cell<Option<u64>>,
    pub(crate) origin: RefCell<Option<Origin>>,
    pub(crate) new_tasks: RefCell<Vec<Task>>,
}

/// All that a program can touch. Clones share one bus, so each driver can hold its own.
pub struct Cpu<B: ?Sized> {
    bus: Rc<RefCell<B>>,
    link: Rc<Link>,
}

/// The CPU of a PC with a VGA.
pub type VgaCpu = Cpu<dyn VgaBus>;
/// The CPU of an Amiga.
pub type AmigaCpu = Cpu<dyn AmigaBus>;

impl<B: ?Sized> Clone for Cpu<B> {
    fn clone(&self) -> Self {
        Cpu { bus: Rc::clone(&self.bus), link: Rc::clone(&self.link) }
    }
}

impl<B: ?Sized> fmt::Debug for Cpu<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cpu").finish_non_exhaustive()
    }
}

impl<B: Bus + ?Sized> Cpu<B> {
    /// A CPU plugged into `bus`.
    pub fn new(bus: Rc<RefCell<B>>) -> Self {
        Cpu { bus, link: Rc::default() }
    }

    /// Which machine this is.
    pub fn model(&self) -> Model {
        self.bus.borrow().model()
    }

    /// Frames since power-on, as a vertical-blank interrupt would count them.
    pub fn frame_count(&self) -> u64 {
        self.bus.borrow().beam().frame
    }

    /// Where the beam is, at no cost in time.
    #[doc(hidden)]
    pub fn beam(&self) -> Beam {
        self.bus.borrow().beam()
    }

    #[doc(hidden)]
    pub fn frame_rate(&self) -> f64 {
        self.bus.borrow().frame_rate()
    }

    /// Runs `task` beside the program, as a timer interrupt would, from the program's next wait
    /// on. It may wait only for delays and frames, and goes first when both are due. It goes on
    /// after the program has ended, but not after that has failed.
    pub fn beside(&self, task: impl Future<Output = ()> + 'static) {
        self.link.new_tasks.borrow_mut().push(Box::pin(task));
    }

    /// Writes `bytes` from `address` up.
    #[track_caller]
    pub fn write(&self, address: u32, bytes: &[u8]) {
        self.link.bytes.update(|total| total + bytes.len() as u64);
        self.access(|| Step::Mem { address, bytes: bytes.to_vec() }).write(address, bytes);
    }

    /// Writes `byte` to `count` addresses from `address` up.
    #[track_caller]
    pub fn fill(&self, address: u32, count: u32, byte: u8) {
        self.link.bytes.update(|total| total + u64::from(count));
        self.access(|| Step::Fill { address, count, byte }).fill(address, count, byte);
    }

    /// Hands control to the chips until `wait` is over.
    #[track_caller]
    pub fn wait(&self, wait: Wait) -> impl Future<Output = ()> + use<B> {
        let (link, caller) = (Rc::clone(&self.link), Location::caller());
        let mut asked = false;
        poll_fn(move |_| {
            if asked {
                return Poll::Ready(());
            }
            asked = true;
            link.wait.set(Some((wait, caller)));
            Poll::Pending
        })
    }

    /// Waits for the next frame.
    #[track_caller]
    pub fn frame(&self) -> impl Future<Output = ()> + use<B> {
        self.wait(Wait::Frame)
    }

    /// Waits for the next start of scan line `line`.
    #[track_caller]
    pub fn line(&self, line: u16) -> impl Future<Output = ()> + use<B> {
        self.wait(Wait::Line(line))
    }

    #[track_caller]
    fn access(&self, step: impl FnOnce() -> Step) -> RefMut<'_, B> {
        self.link.note(step, Location::caller());
        self.bus.borrow_mut()
    }
}

impl Link {
    pub(crate) fn note(&self, step: impl FnOnce() -> Step, caller: &'static Location<'static>) {
        self.accesses.update(|total| total + 1);
        let mut recording = self.recording.borrow_mut();
        if let Some(steps) = &mut *recording {
            let size = (size_of_val(&steps[..]) as u64).saturating_add(self.bytes.get());
            if self.recording_limit.get().is_some_and(|limit| size > limit) {
                *recording = None;
                return;
            }
            let origin = self.origin.borrow().clone().unwrap_or_else(|| Origin::rust(caller));
            record::append(steps, step(), origin);
        }
    }
}

impl VgaCpu {
    /// Writes a port.
    #[track_caller]
    pub fn out(&self, port: u16, value: u8) {
        self.access(|| Step::Out { port, value }).out(port, value);
    }

    /// Writes the low byte to `port` and the high byte to the port after it.
    #[track_caller]
    pub fn outw(&self, port: u16, value: u16) {
        self.access(|| Step::OutW { port, value }).outw(port, value);
    }

    /// Writes register `index` behind the sequencer's, graphics controller's or CRTC's index port.
    #[track_caller]
    pub fn out_indexed(&self, port: u16, index: u8, value: u8) {
        self.outw(port, u16::from_le_bytes([index, value]));
    }

    /// Reads a port. Reading a status port (`3da`, `3ba` or `3c2`) lets 3 character clocks pass.
    #[track_caller]
    pub fn input(&self, port: u16) -> impl Future<Output = u8> {
        let caller = Location::caller();
        let pause = self.wait(Wait::Delay(VGA_STATUS_CLOCKS));
        async move {
            self.link.note(|| Step::In { port }, caller);
            let value = self.bus.borrow_mut().input(port);
            if VGA_STATUS_PORTS.contains(&port) {
                pause.await;
            }
            value
        }
    }

    /// Reads video memory, which loads the latches.
    #[track_caller]
    pub fn peek(&self, address: u32) -> u8 {
        self.access(|| Step::Peek { address }).peek(address)
    }
}

impl AmigaCpu {
    /// Writes the register at `$dff000 + offset`.
    #[track_caller]
    pub fn set(&self, offset: u16, value: u16) {
        self.access(|| Step::Reg { offset, value }).write_register(offset, value);
    }

    /// Switches the low-pass audio filter that goes with the power LED.
    #[track_caller]
    pub fn switch_filter(&self, on: bool) {
        self.access(|| Step::Filter { on }).switch_filter(on);
    }

    /// Writes a pair of registers, such as a pointer, as `move.l` would: high word first.
    #[track_caller]
    pub fn set_long(&self, offset: u16, value: u32) {
        self.set(offset, (value >> 16) as u16);
        self.set(offset.wrapping_add(2), value as u16);
    }

    /// Reads a register. Reading VPOSR, VHPOSR, DMACONR, INTREQR or CLXDAT lets 4 colour clocks
    /// pass.
    #[track_caller]
    pub fn get(&self, offset: u16) -> impl Future<Output = u16> {
        let pause = self.wait(Wait::Delay(AMIGA_STATUS_CLOCKS));
        async move {
            use custom::{CLXDAT, DMACONR, INTREQR, VHPOSR, VPOSR};
            let value = self.bus.borrow_mut().read_register(offset);
            if matches!(offset & 0x1fe, VPOSR | VHPOSR | DMACONR | INTREQR | CLXDAT) {
                pause.await;
            }
            value
        }
    }

    /// Writes big-endian words from `address` up.
    #[track_caller]
    pub fn write_words(&self, address: u32, words: &[u16]) {
        let mut bytes = [[0; 2]; 128];
        for (index, words) in words.chunks(bytes.len()).enumerate() {
            for (pair, word) in bytes.iter_mut().zip(words) {
                *pair = word.to_be_bytes();
            }
            let start = address.wrapping_add((index * size_of_val(&bytes)) as u32);
            self.write(start, bytes[..words.len()].as_flattened());
        }
    }

    /// Reads chip RAM. Let go of it before the next access or wait.
    pub fn chip_ram(&self) -> Ref<'_, [u8]> {
        Ref::map(self.bus.borrow(), |bus| bus.chip_ram())
    }

    /// Waits until the blitter is idle.
    #[track_caller]
    pub fn blitter_idle(&self) -> impl Future<Output = ()> + use<> {
        self.wait(Wait::Blit)
    }
}

/// The CPU of either kind of machine, for programs that run on both.
#[derive(Clone, Debug)]
pub enum AnyCpu {
    /// A PC.
    Vga(VgaCpu),
    /// An Amiga.
    Amiga(AmigaCpu),
}

impl AnyCpu {
    /// The part of the CPU that both machines have: memory writes and waits.
    pub fn common(&self) -> Cpu<dyn Bus> {
        match self {
            AnyCpu::Vga(cpu) => Cpu { bus: cpu.bus.clone(), link: cpu.link.clone() },
            AnyCpu::Amiga(cpu) => Cpu { bus: cpu.bus.clone(), link: cpu.link.clone() },
        }
    }

    /// Does a step of a trace.
    pub async fn perform(&self, step: &Step) {
        let bytes = match step {
            Step::Wait(wait) => return self.common().wait(*wait).await,
            Step::Mem { bytes, .. } => bytes.len() as u64,
            Step::Fill { count, .. } => u64::from(*count),
            _ => 0,
        };
        self.link().bytes.update(|total| total + bytes);
        match self {
            AnyCpu::Vga(cpu) => step.apply_to_vga(&mut *cpu.access(|| step.clone())),
            AnyCpu::Amiga(cpu) => step.apply_to_amiga(&mut *cpu.access(|| step.clone())),
        };
    }

    /// Whether steps are being recorded, and so whether an origin is worth working out.
    pub fn is_recording(&self) -> bool {
        self.link().recording.borrow().is_some()
    }

    /// Names the line that the next steps come from. With `None`, it is the calling Rust line.
    pub fn set_origin(&self, origin: Option<Origin>) {
        self.link().origin.replace(origin);
    }

    fn link(&self) -> &Link {
        match self {
            AnyCpu::Vga(cpu) => &cpu.link,
            AnyCpu::Amiga(cpu) => &cpu.link,
        }
    }
}

impl<B: ?Sized> Cpu<B> {
    pub(crate) fn into_parts(self) -> (Rc<RefCell<B>>, Rc<Link>) {
        (self.bus, self.link)
    }
}
