//! The machine as a program finds it.

use bus::{AmigaBus as _, custom};
use guest::Status;

use super::access::SP;
use super::layout::*;
use super::libraries::{LIBRARIES, VERSION};
use super::{Bases, System, Volume, files, rom};
use crate::Config;
use crate::cpu::Hardware;
use crate::peripherals::E_CLOCKS;

/// Below this, programs keep things of their own without asking.
const FIRST_FREE_CHIP_RAM: u32 = 0x1000;
const SUPERVISOR_STACK_BYTES: u32 = 0x1800;
pub(super) const STACK_BYTES: u32 = 0x4000;
pub(super) const E_CLOCK_HZ: u32 = amiga::CLOCK_HZ / E_CLOCKS as u32;

/// The vertical blank, both CIAs and software interrupts.
const INTENA: u16 = 0x602c;
/// The copper, the blitter, sprites and the disk.
const DMACON: u16 = 0x02f0;
/// The disk controller is set for MFM, and to wait for the sync word.
const ADKCON: u16 = 0x1500;

const AFF_68010_AND_68020: u16 = 3;
const PRIVILEGE_VIOLATION: u32 = 8;
const AUTOVECTORS: u32 = 24;

impl System {
    /// In user mode, with nothing loaded.
    pub fn new(config: Config, volume: Volume) -> Self {
        let mut system = System {
            hardware: Hardware::new(config.model, config.fast_kib, rom::image()),
            status: Status::Running,
            symbols: Default::default(),
            console: Default::default(),
            warnings: Vec::new(),
            warned: Default::default(),
            last_refusal: None,
            wants_display: false,
            bases: Bases::default(),
            display: Default::default(),
            files: files::Files::new(volume),
            input: Default::default(),
            loaded: Vec::new(),
            shell: Default::default(),
            timers: Vec::new(),
        };
        system.power_on().expect("every machine has room for the system");
        system
    }

    fn power_on(&mut self) -> Option<()> {
        self.start_exec()?;
        self.start_interrupts()?;
        // Small programs reach graphics.library by following two links from ExecBase.
        self.open(LIB_LIST, "expansion.library")?;
        self.start_graphics()?;
        self.open(LIB_LIST, "dos.library")?;
        self.open(LIB_LIST, "intuition.library")?;
        self.start_input()?;
        self.start_cias()?;
        self.start_process()?;
        self.collect_symbols();
        for (register, bits) in
            [(custom::ADKCON, ADKCON), (custom::DMACON, DMACON), (custom::INTENA, INTENA)]
        {
            self.hardware.write_custom(register, SETCLR | bits);
        }
        self.hardware.write_custom(custom::DSKSYNC, 0x4489);
        Some(())
    }

    fn start_exec(&mut self) -> Option<()> {
        let chip_end = self.hardware.chips.chip_ram().len() as u32;
        let slow = self.hardware.slow_ram();
        let kinds = [
            (self.hardware.fast_ram(), MEMF_FAST, 0),
            (slow.clone(), MEMF_FAST, -5),
            (FIRST_FREE_CHIP_RAM..chip_end, MEMF_CHIP, -10),
        ];
        let fitted = kinds.into_iter().filter(|(ram, ..)| ram.len() >= 2 * STACK_BYTES as usize);
        let headers: Vec<u32> =
            fitted.map(|(ram, kind, priority)| self.add_header(ram, kind, priority)).collect();

        let start = self.allocate(headers[0], LIBRARIES[0].bytes(), MEMF_ANY)?;
        self.clear(start, LIBRARIES[0].bytes());
        let exec = self.write_jump_table(0, start);
        self.bases.exec = exec;
        self.set_long(4, exec);
        let lists = (MEM_LIST..=SOFT_INTS).step_by(LH_SIZE as usize).chain([SEMAPHORE_LIST]);
        lists.for_each(|list| self.new_list(exec + list));
        headers.into_iter().for_each(|header| self.add_tail(exec + MEM_LIST, header));
        self.enlist(0, exec)?;

        let stack = self.alloc(SUPERVISOR_STACK_BYTES, MEMF_REVERSE)?;
        self.set_a(SP, stack + SUPERVISOR_STACK_BYTES);
        self.set_long(exec + SYS_STK_UPPER, stack + SUPERVISOR_STACK_BYTES);
        self.set_long(exec + SYS_STK_LOWER, stack);
        self.set_word(exec + SOFT_VER, VERSION);
        self.set_long(exec + CHK_BASE, !exec);
        self.set_long(exec + MAX_LOC_MEM, chip_end);
        self.set_long(exec + MAX_EXT_MEM, if slow.is_empty() { 0 } else { slow.end });
        self.set_bytes(exec + ID_NEST_CNT, &[0xff, 0xff]);
        self.set_bytes(exec + VBLANK_FREQUENCY, &[50, 50]);
        self.set_long(exec + EX_ECLOCK_FREQUENCY, E_CLOCK_HZ);
        if self.is_aga() {
            self.set_word(exec + ATTN_FLAGS, AFF_68010_AND_68020);
            self.hardware.core.cacr = 1;
        }
        Some(())
    }

    fn start_interrupts(&mut self) -> Option<()> {
        for vector in 2..64 {
            let handler = match vector {
                PRIVILEGE_VIOLATION => rom::address("privilege_violation"),
                25..=30 => rom::address(&format!("level_{}", vector - AUTOVECTORS)),
                _ => rom::exception(vector),
            };
            self.set_long(4 * vector, handler);
        }
        for source in 0..16 {
            let chain = self.new_structure(LH_SIZE + 2)?;
            self.new_list(chain);
            self.set_word(chain + LH_SIZE, 1 << source & !SETCLR);
            let code = if source == INTB_SOFTINT { "software_interrupts" } else { "call_servers" };
            self.set_longs(self.interrupt_vector(source), &[chain, rom::address(code)]);
        }
        Some(())
    }

    /// An Interrupt structure for a routine of the ROM.
    pub(super) fn new_interrupt(&mut self, code: &str, data: u32, priority: u8) -> Option<u32> {
        let interrupt = self.new_structure(IS_SIZE)?;
        self.set_bytes(interrupt + LN_TYPE, &[NT_INTERRUPT, priority]);
        self.set_longs(interrupt + IS_DATA, &[data, rom::address(code)]);
        Some(interrupt)
    }

    fn start_process(&mut self) -> Option<()> {
        const SIGNALS_OF_THE_SYSTEM: u32 = 0xffff;
        const SIGB_DOS: u8 = 8;
        let (process, name) = (self.new_structure(PR_SIZE)?, self.new_string("Initial CLI")?);
        let (cli, stack) = (self.new_structure(CLI_SIZE)?, self.alloc(STACK_BYTES, MEMF_CLEAR)?);
        let stack_top = stack + STACK_BYTES;
        self.bases = Bases { process, cli, stack_top, ..self.bases };
        self.set_long(self.bases.exec + THIS_TASK, process);
        self.set_byte(process + LN_TYPE, NT_PROCESS);
        self.set_long(process + LN_NAME, name);
        self.set_long(process + TC_SIGALLOC, SIGNALS_OF_THE_SYSTEM);
        self.set_long(process + TC_TRAPCODE, rom::address("unhandled_exception"));
        self.set_longs(process + TC_SPLOWER, &[stack, stack_top]);
        self.new_list(process + TC_MEMENTRY);
        self.init_port(process + PR_MSGPORT, SIGB_DOS);
        self.set_long(process + PR_STACKSIZE, STACK_BYTES);
        self.set_long(process + PR_CLI, cli >> 2);
        self.set_long(cli + CLI_DEFAULTSTACK, STACK_BYTES / 4);
        for stream in [PR_CIS, PR_COS] {
            let handle = self.open_file("*", false).ok()?;
            self.set_long(process + stream, handle);
        }
        self.enter_user_mode();
        Some(())
    }

    /// Leaves the task with an empty stack.
    pub(super) fn enter_user_mode(&mut self) {
        self.hardware.core.set_sr(0);
        self.set_a(SP, self.bases.stack_top);
    }
}
