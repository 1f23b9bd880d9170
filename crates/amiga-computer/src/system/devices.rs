//! The devices' commands. All but the timer's are done at once.

use amiga::CLOCK_HZ;

use super::layout::*;
use super::power_on::E_CLOCK_HZ;
use super::{Reply, System};
use crate::formats::{Disk, SECTOR_BYTES};
use crate::peripherals::E_CLOCKS;

const IOF_QUICK: u8 = 1;

const CMD_RESET: u16 = 1;
pub(super) const CMD_READ: u16 = 2;
const CMD_WRITE: u16 = 3;
const CMD_UPDATE: u16 = 4;
const CMD_CLEAR: u16 = 5;
const TD_MOTOR: u16 = 9;
const TD_SEEK: u16 = 10;
const TD_FORMAT: u16 = 11;
const TD_CHANGENUM: u16 = 13;
const TD_CHANGESTATE: u16 = 14;
const TD_PROTSTATUS: u16 = 15;
/// Makes a command of trackdisk.device check for a change of disks.
const TDF_EXTCOM: u16 = 0x8000;
const IND_ADDHANDLER: u16 = 9;
const IND_REMHANDLER: u16 = 10;
const KBD_READMATRIX: u16 = 10;
const ADCMD_FREE: u16 = 9;
const ADCMD_SETPREC: u16 = 10;
const ADCMD_FINISH: u16 = 11;
const ADCMD_LOCK: u16 = 13;
const ADCMD_ALLOCATE: u16 = 32;
const TR_ADDREQUEST: u16 = 9;
const TR_GETSYSTIME: u16 = 10;

const IOERR_OPENFAIL: i8 = -1;
const IOERR_ABORTED: i8 = -2;
const IOERR_BADLENGTH: i8 = -4;
const TDERR_WRITE_PROT: i8 = 28;
const TDERR_DISK_CHANGED: i8 = 29;
const TDERR_BAD_UNIT_NUM: i8 = 32;

/// In an IOAudio: the sets of channels that would do, and how many there are.
const IOA_DATA: u32 = 34;
const IOA_LENGTH: u32 = 38;
/// In a timerequest: seconds and microseconds.
const IOTV_TIME: u32 = 32;
const UNIT_ECLOCK: u32 = 2;
const UNIT_WAITUNTIL: u32 = 3;
const UNIT_WAITECLOCK: u32 = 4;
const MOST_TIMERS: usize = 64;

impl System {
    pub(super) fn open_device(&mut self) -> u32 {
        let (name, unit, request) = (self.text(self.a(0)), self.d(0), self.a(1));
        let device = self.open(DEVICE_LIST, &name);
        self.set_longs(request + IO_DEVICE, &[device.unwrap_or(0), unit]);
        let error = match name.as_str() {
            _ if device.is_none() => {
                self.note_lack_of(&name);
                IOERR_OPENFAIL
            }
            "trackdisk.device" if unit != 0 => TDERR_BAD_UNIT_NUM,
            "audio.device" => self.allocate_channels(request),
            _ => 0,
        };
        self.set_byte(request + IO_ERROR, error as u8);
        error as u32
    }

    pub(super) fn begin_io(&mut self, device: &str) -> Reply {
        let request = self.a(1);
        let (command, data) = (self.word(request + IO_COMMAND), self.pointer(request + IO_DATA));
        let error = match (device, command) {
            ("trackdisk", _) => self.trackdisk(request, command & !TDF_EXTCOM),
            ("input", IND_ADDHANDLER) => {
                self.enqueue(self.input_handlers(), data);
                Some(0)
            }
            ("input", IND_REMHANDLER) => {
                self.remove_from(self.input_handlers(), data);
                Some(0)
            }
            ("keyboard", KBD_READMATRIX) => {
                let length = self.long(request + IO_LENGTH).min(16);
                self.set_bytes(data, &self.input.keys.to_le_bytes()[..length as usize]);
                self.set_long(request + IO_ACTUAL, length);
                Some(0)
            }
            ("audio", ADCMD_ALLOCATE) => Some(self.allocate_channels(request)),
            ("audio", CMD_RESET | ADCMD_FREE | ADCMD_SETPREC | ADCMD_FINISH) => Some(0),
            // It is answered when someone steals the channels.
            ("audio", ADCMD_LOCK) => return self.answer_later(request, u64::MAX),
            ("timer", TR_ADDREQUEST) => return self.answer_later(request, self.time_due(request)),
            ("timer", TR_GETSYSTIME) => {
                self.write_time(request + IOTV_TIME);
                Some(0)
            }
            _ => None,
        };
        let Some(error) = error else {
            return self.lacks(&format!("command {command} of {device}.device"));
        };
        self.answer(request, error);
        Reply::Nothing
    }

    pub(super) fn abort_io(&mut self) -> Reply {
        let request = self.a(1);
        if self.timers.extract_if(.., |timer| timer.0 == request).count() > 0 {
            self.answer(request, IOERR_ABORTED);
        }
        0.into()
    }

    /// The functions of timer.device.
    pub(super) fn timer(&mut self, function: &str) -> Option<Reply> {
        match function {
            "GetSysTime" => self.write_time(self.a(0)),
            "ReadEClock" => {
                self.set_bytes(self.a(0), &(self.hardware.chips.now() / E_CLOCKS).to_be_bytes())
            }
            _ => return None,
        }
        Some(E_CLOCK_HZ.into())
    }

    /// Done in each vertical blank.
    pub(super) fn answer_timers(&mut self) {
        let now = self.hardware.chips.now();
        let due: Vec<_> = self.timers.extract_if(.., |timer| timer.1 <= now).collect();
        due.into_iter().for_each(|(request, _)| self.answer(request, 0));
    }

    fn answer(&mut self, request: u32, error: i8) {
        self.set_byte(request + IO_ERROR, error as u8);
        self.set_byte(request + LN_TYPE, NT_REPLYMSG);
        if self.byte(request + IO_FLAGS) & IOF_QUICK == 0 {
            self.reply(request);
        }
    }

    fn answer_later(&mut self, request: u32, due: u64) -> Reply {
        if self.timers.len() == MOST_TIMERS {
            return Reply::Stop(format!("it has over {MOST_TIMERS} requests waiting for devices"));
        }
        self.set_byte(request + IO_FLAGS, 0);
        self.set_byte(request + LN_TYPE, NT_MESSAGE);
        self.timers.push((request, due));
        Reply::Nothing
    }

    fn time_due(&self, request: u32) -> u64 {
        let [high, low] = [0, 4].map(|half| u64::from(self.long(request + IOTV_TIME + half)));
        let (unit, hz) = (self.long(request + IO_UNIT), u64::from(CLOCK_HZ));
        let clocks = match unit {
            UNIT_ECLOCK | UNIT_WAITECLOCK => (high << 32 | low).saturating_mul(E_CLOCKS),
            _ => high * hz + low * hz / 1_000_000,
        };
        let is_absolute = matches!(unit, UNIT_WAITUNTIL | UNIT_WAITECLOCK);
        clocks.saturating_add(if is_absolute { 0 } else { self.hardware.chips.now() })
    }

    /// The clock starts with the machine.
    fn write_time(&mut self, address: u32) {
        let (now, hz) = (self.hardware.chips.now(), u64::from(CLOCK_HZ));
        self.set_longs(address, &[(now / hz) as u32, (now % hz * 1_000_000 / hz) as u32]);
    }

    /// The first choice is always free.
    fn allocate_channels(&mut self, request: u32) -> i8 {
        if self.long(request + IOA_LENGTH) != 0 {
            self.set_long(request + IO_UNIT, self.byte(self.long(request + IOA_DATA)).into());
        }
        0
    }

    fn trackdisk(&mut self, request: u32, command: u16) -> Option<i8> {
        let [length, offset] = [IO_LENGTH, IO_OFFSET].map(|it| self.long(request + it) as usize);
        let drive = &mut self.hardware.peripherals.drive;
        let actual = match (command, drive.disk.clone()) {
            (TD_MOTOR, _) => std::mem::replace(&mut drive.motor_is_on, length != 0).into(),
            (TD_CHANGESTATE, disk) => disk.is_none().into(),
            (TD_CHANGENUM | CMD_RESET | CMD_UPDATE | CMD_CLEAR, _) => 0,
            (CMD_READ | CMD_WRITE | TD_FORMAT | TD_SEEK | TD_PROTSTATUS, None) => {
                return Some(TDERR_DISK_CHANGED);
            }
            (CMD_WRITE | TD_FORMAT, _) => return Some(TDERR_WRITE_PROT),
            (TD_PROTSTATUS, _) => 1,
            (TD_SEEK, _) => {
                drive.cylinder = Disk::cylinder_of(offset);
                0
            }
            (CMD_READ, Some(disk)) => {
                let sectors = disk.bytes().get(offset..).and_then(|rest| rest.get(..length));
                let Some(sectors) = sectors.filter(|_| offset.is_multiple_of(SECTOR_BYTES)) else {
                    return Some(IOERR_BADLENGTH);
                };
                // A track loader takes the drive over as it is.
                drive.cylinder = Disk::cylinder_of((offset + length).saturating_sub(1));
                drive.motor_is_on = true;
                self.set_bytes(self.pointer(request + IO_DATA), sectors);
                self.hardware.clear_cache();
                length as u32
            }
            _ => return None,
        };
        self.set_long(request + IO_ACTUAL, actual);
        Some(0)
    }
}
