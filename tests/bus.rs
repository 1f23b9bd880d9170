//! Programs on the bus, against the real chips: waits, polling, recording and runaway loops.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use amiga::Amiga;
use bus::{AmigaCpu, AnyCpu, Bus, Cpu, Runner, Step, VgaCpu, Wait, custom, port};
use vga::Vga;

fn on_amiga(program: impl AsyncFnOnce(AmigaCpu) + 'static) -> (Runner, Rc<RefCell<Amiga>>) {
    let chips = Rc::new(RefCell::new(Amiga::ocs()));
    let cpu: AmigaCpu = Cpu::new(chips.clone());
    let any = AnyCpu::Amiga(cpu.clone());
    let program = async move {
        program(cpu).await;
        Ok(())
    };
    (Runner::new(&any, Box::pin(program)), chips)
}

fn steps(runner: &mut Runner) -> Vec<Step> {
    runner.take_steps().into_iter().map(|recorded| recorded.step).collect()
}

#[test]
fn a_program_that_overruns_its_frame_drops_one() {
    let drawn = Rc::new(Cell::new(0));
    let counter = drawn.clone();
    let (mut runner, _) = on_amiga(async move |cpu| {
        loop {
            counter.update(|count| count + 1);
            cpu.wait(Wait::Delay(313 * 227 + 1)).await;
            cpu.frame().await;
        }
    });
    for _ in 0..10 {
        runner.run_frame().unwrap();
    }
    assert_eq!(drawn.get(), 5);
}

#[test]
fn a_beam_polling_loop_ends_and_is_recorded_as_one_delay() {
    let (mut runner, _) = on_amiga(async |cpu| while cpu.get(custom::VHPOSR).await >> 8 < 100 {});
    runner.record();
    runner.run_frame().unwrap();
    let [Step::Wait(Wait::Delay(clocks))] = steps(&mut runner)[..] else { panic!("not merged") };
    assert!(clocks.abs_diff(100 * 227) <= 8 && clocks % 4 == 0, "{clocks}");
    assert!(runner.is_finished());
}

#[test]
fn a_retrace_polling_loop_runs_once_a_frame() {
    let cpu: VgaCpu = Cpu::new(Rc::new(RefCell::new(Vga::new())));
    let any = AnyCpu::Vga(cpu.clone());
    let program = async move {
        loop {
            while cpu.input(port::INPUT_STATUS).await & port::STATUS_RETRACE == 0 {}
            cpu.out(port::PEL_MASK, 0xff);
            while cpu.input(port::INPUT_STATUS).await & port::STATUS_RETRACE != 0 {}
        }
    };
    let mut runner = Runner::new(&any, Box::pin(program));
    runner.record();
    for _ in 0..3 {
        runner.run_frame().unwrap();
        let recorded = runner.take_steps();
        assert!(recorded.iter().all(|each| each.origin.file() == file!()));
        let steps: Vec<Step> = recorded.into_iter().map(|each| each.step).collect();
        assert_eq!(steps.iter().filter(|step| matches!(step, Step::Out { .. })).count(), 1);
        assert!(steps.len() <= 5, "{steps:?}");
    }
}

#[test]
fn adjacent_writes_from_one_line_merge_and_carry_that_line() {
    let line = line!() + 3;
    let (mut runner, _) = on_amiga(async |cpu| {
        for byte in 0..4 {
            cpu.write(0x100 + u32::from(byte), &[byte]);
        }
    });
    runner.record();
    runner.run_frame().unwrap();
    let [recorded] = &runner.take_steps()[..] else { panic!("not merged") };
    assert_eq!(recorded.step, Step::Mem { address: 0x100, bytes: vec![0, 1, 2, 3] });
    assert_eq!(recorded.origin.to_string(), format!("{}:{line}", file!()));
}

#[test]
fn a_loop_on_waits_that_take_no_time_is_stopped_and_the_chips_run_on() {
    let (mut runner, chips) = on_amiga(async |cpu| {
        loop {
            cpu.blitter_idle().await;
        }
    });
    assert!(runner.run_frame().unwrap_err().message.contains("never ends"));
    runner.run_frame().unwrap();
    assert_eq!(chips.borrow().beam().frame, 1);
}

#[test]
fn polling_for_the_blitters_interrupt_ends() {
    const BLIT: u16 = 0x0040;
    let (mut runner, chips) = on_amiga(async |cpu| {
        cpu.set(custom::DMACON, 0x8240);
        cpu.set(custom::BLTCON0, 0x0100);
        cpu.set(custom::BLTSIZE, 10 << 6 | 10);
        for _ in 0..1000 {
            if cpu.get(custom::INTREQR).await & BLIT != 0 {
                return cpu.write(0x1000, &[1]);
            }
        }
    });
    runner.run_frame().unwrap();
    assert_eq!(bus::AmigaBus::chip_ram(&*chips.borrow())[0x1000], 1);
}

#[test]
fn a_task_keeps_its_own_time_and_its_steps_replay_with_the_programs() {
    const TICK: u32 = 30_001;
    let (mut runner, chips) = on_amiga(async |cpu| {
        let own = cpu.clone();
        cpu.beside(async move {
            for tick in 0.. {
                let beam = own.beam();
                let lines = 313 * beam.frame as u32 + u32::from(beam.line);
                assert_eq!(227 * lines + u32::from(beam.clock), tick * TICK);
                own.set(custom::COLOR00, tick as u16);
                own.wait(Wait::Delay(TICK)).await;
            }
        });
        for _ in 0..3 {
            cpu.line(100).await;
            assert_eq!((cpu.beam().line, cpu.beam().clock), (100, 0));
            cpu.set(custom::COLOR00, 0xf00);
        }
    });
    runner.record();
    (0..5).for_each(|_| runner.run_frame().unwrap());
    assert!(!runner.is_finished(), "the task outlives the program");

    let recorded = steps(&mut runner);
    let writes = recorded.iter().filter(|step| matches!(step, Step::Reg { .. })).count() as u32;
    assert_eq!(writes, 3 + (5 * 313 * 227u32).div_ceil(TICK));
    let (mut replay, replayed) = on_amiga(async move |cpu| {
        for step in recorded {
            AnyCpu::Amiga(cpu.clone()).perform(&step).await;
        }
    });
    (0..5).for_each(|_| replay.run_frame().unwrap());
    assert!(replayed.borrow().frame() == chips.borrow().frame());
}
