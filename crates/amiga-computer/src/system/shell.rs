//! Starts programs: an executable, a boot block, or the commands of a startup-sequence.

use std::collections::VecDeque;

use bus::custom::{self, dmacon};

use super::access::{SP, from_bptr, latin_1};
use super::layout::*;
use super::power_on::STACK_BYTES;
use super::{Reply, System, rom};
use crate::formats::{self, BOOT_BLOCK_BYTES, Disk};

const STARTUP_SEQUENCE: &str = "s/startup-sequence";
const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 512;

/// Commands that set up a system which is not here. A disk's own copies of them are not run.
const PASSED_OVER: &str = "add21k add44k addbuffers alias ask avail binddrivers border cls cpu \
    endcli endif endshell failat fastmemfirst ff lab loadwb makedir mount noborder noclick \
    nofastmem path prompt resident setclock setenv setmap setpatch stack version wait";

#[derive(Clone, Default)]
pub(super) struct Shell {
    lines: VecDeque<String>,
    /// What the last program returned, once one has.
    code: Option<i32>,
}

impl System {
    /// Starts a program as a shell would. `arguments` is the rest of its command line.
    pub fn start_executable(
        &mut self,
        bytes: &[u8],
        name: &str,
        arguments: &str,
    ) -> Result<(), String> {
        const LONGEST_NAME: usize = 100;
        let Self { bases: super::Bases { process, cli, .. }, .. } = *self;
        let name: String = name.chars().take(LONGEST_NAME).collect();
        let counted_name = format!("{}{name}", char::from(name.chars().count() as u8));
        let arguments = format!("{arguments}\n");
        self.unload_segments(self.long(cli + CLI_MODULE));
        self.set_long(cli + CLI_MODULE, 0);
        let [counted_name, arguments_at] =
            [&counted_name, &arguments].map(|it| self.new_string(it).unwrap_or(0));
        let segment_list = self.load_segments(bytes)?;
        self.set_long(cli + CLI_MODULE, segment_list);
        self.set_long(cli + CLI_COMMANDNAME, counted_name >> 2);
        self.set_long(process + PR_ARGUMENTS, arguments_at);
        // One program may leave its picture up while the next loads.
        if !self.shows_own_list() {
            self.reset_display();
        }
        self.hardware.write_custom(custom::DMACON, dmacon::SET | dmacon::BPLEN);

        self.enter_user_mode();
        self.push(STACK_BYTES);
        self.set_long(process + PR_RETURNADDR, self.a(SP));
        self.push(rom::address("command_returned"));
        let entry = from_bptr(segment_list) + 4;
        self.hardware.core.dar[..8 + SP].fill(0);
        self.set_d(0, latin_1(&arguments).len() as u32);
        self.set_a(0, arguments_at);
        // Nobody promised these, but small decrunchers use them.
        self.set_a(3, entry - 4);
        self.set_a(4, entry);
        self.hardware.jump(entry);
        Ok(())
    }

    /// Calls the boot block with a request for trackdisk.device in a1.
    pub fn start_disk(&mut self, disk: Disk) -> Result<(), String> {
        const CODE_OFFSET: u32 = 12;
        self.hardware.peripherals.drive.disk = Some(disk.clone());
        let (found, wanted) = disk.boot_checksums();
        if found != wanted {
            let fault = format!("its boot block has the checksum ${found:08x}, not ${wanted:08x}");
            self.find(STARTUP_SEQUENCE).ok_or(format!("the disk cannot boot: {fault}"))?;
            self.warn(&format!("a real Amiga would not boot the disk: {fault}"));
            self.hardware.jump(rom::address("next_command"));
            self.shell.lines.push_back(format!("execute {STARTUP_SEQUENCE}"));
            return Ok(());
        }
        let mut allocate = || {
            let request = self.create_request(self.bases.process + PR_MSGPORT, IOTD_SIZE)?;
            let device = self.open(DEVICE_LIST, "trackdisk.device")?;
            Some((request, device, self.alloc(BOOT_BLOCK_BYTES as u32, MEMF_CHIP)?))
        };
        let (request, device, block) = allocate().expect("nothing has taken the memory yet");
        self.set_bytes(block, &disk.bytes()[..BOOT_BLOCK_BYTES]);
        // The request is as it was left by reading the block, and boot blocks reuse its fields.
        self.set_long(request + IO_DEVICE, device);
        self.set_word(request + IO_COMMAND, super::devices::CMD_READ);
        self.set_longs(
            request + IO_ACTUAL,
            &[BOOT_BLOCK_BYTES as u32, BOOT_BLOCK_BYTES as u32, block],
        );
        self.hardware.peripherals.drive.motor_is_on = true;
        self.shell.lines.push_back(format!("execute {STARTUP_SEQUENCE}"));
        self.push(rom::address("boot_block_returned"));
        self.set_a(1, request);
        self.set_a(6, self.bases.exec);
        self.hardware.jump(block + CODE_OFFSET);
        Ok(())
    }

    /// A boot block returns 0, and in a0 the code with which to go on.
    pub(super) fn boot_block_returned(&mut self) -> Reply {
        if self.d(0) != 0 {
            return self.end(self.d(0) as i32);
        }
        self.shell.code = None;
        self.push(rom::address("reset"));
        Reply::Jump(self.a(0))
    }

    pub(super) fn command_returned(&mut self) -> Reply {
        self.shell.code = Some(self.d(0) as i32);
        self.next_command()
    }

    /// A startup-sequence goes on with its next program, since this may be a mere helper.
    pub(super) fn give_up_command(&mut self, cause: String) -> Reply {
        let is_program = |line: &String| !is_passed_over(&split_command(line).0);
        let name = from_bptr(self.long(self.bases.cli + CLI_COMMANDNAME));
        if name == 0 || self.shows_own_list() || !self.shell.lines.iter().any(is_program) {
            return Reply::Stop(cause);
        }
        self.warn(&format!("`{}` was stopped: {cause}", self.text(name + 1)));
        Reply::Jump(rom::address("next_command"))
    }

    /// For a program's call of Execute or SystemTagList.
    pub(super) fn execute(&mut self, line: &str, is_execute: bool) -> Reply {
        if is_passed_over(&split_command(line).0) {
            return if is_execute { u32::MAX } else { 0 }.into();
        }
        self.lacks(&format!(
            "{} of dos.library",
            if is_execute { "Execute" } else { "SystemTagList" }
        ))
    }

    /// Does one line, so that time passes even in a script that runs itself.
    pub(super) fn next_command(&mut self) -> Reply {
        let Some(line) = self.shell.lines.pop_front() else {
            return match self.shell.code {
                Some(code) => self.end(code),
                None => Reply::Stop("the disk's startup-sequence starts no program".into()),
            };
        };
        let (command, arguments) = split_command(&line);
        let (first, rest) = split_word(&arguments);
        match command_name(&command).as_str() {
            _ if is_passed_over(&command) => {}
            "run" | "runback" => self.shell.lines.push_front(arguments.clone()),
            "echo" => {
                let text = if arguments.starts_with('"') { first } else { &arguments };
                let text = text
                    .replace("*n", "\n")
                    .replace("*N", "\n")
                    .replace("*e", "\x1b")
                    .replace("*E", "\x1b");
                self.console.print(&latin_1(&format!("{text}\n")));
            }
            "type" => {
                let text = self.read_file(first).unwrap_or_default();
                self.console.print(&text);
            }
            "cd" => {
                let lock = self.find(first).and_then(|path| self.add_lock(path).ok());
                self.set_long(self.bases.process + PR_CURRENTDIR, lock.unwrap_or(0));
            }
            "assign" => {
                let path = self.find(split_word(rest).0).unwrap_or_default();
                self.files.assign(first, path);
            }
            "if" if self.holds(&arguments) => {}
            "if" | "else" => self.skip_branch(),
            "execute" => return self.run_script(first),
            _ => return self.run_program(&command, &arguments),
        }
        Reply::Jump(rom::address("next_command"))
    }

    fn run_script(&mut self, name: &str) -> Reply {
        let Some(bytes) = self.find(name).and_then(|path| self.files.read(&path).ok()) else {
            return Reply::Stop(format!("the disk has no `{name}` to say what to start"));
        };
        self.spend_on(bytes.len());
        let text = formats::text(&bytes);
        let lines = text.split(['\n', '\r']).map(without_comment).filter(|line| !line.is_empty());
        for line in lines.rev() {
            if self.shell.lines.len() == MOST_LINES || line.len() > LONGEST_LINE {
                let limit = format!("{MOST_LINES} lines of {LONGEST_LINE} characters");
                return Reply::Stop(format!(
                    "`{name}` is too long for a script: the limit is {limit}"
                ));
            }
            self.shell.lines.push_front(line.to_owned());
        }
        Reply::Jump(rom::address("next_command"))
    }

    fn run_program(&mut self, name: &str, arguments: &str) -> Reply {
        let path = self.find(name).or_else(|| self.find(&format!(":c/{name}")));
        let bytes = path.as_ref().and_then(|path| self.files.read(path).ok());
        let (Some(mut folder), Some(bytes)) = (path, bytes) else {
            let cause = format!("the startup-sequence names `{name}`, which the disk lacks");
            if self.shell.lines.is_empty() && self.shell.code.is_none() {
                return Reply::Stop(cause);
            }
            self.warn(&cause);
            return Reply::Jump(rom::address("next_command"));
        };
        self.spend_on(bytes.len());
        folder.pop();
        let home = self.bases.process + PR_HOMEDIR;
        self.release(self.long(home));
        let lock = self.add_lock(folder).unwrap_or(0);
        self.set_long(home, lock);
        match self.start_executable(&bytes, name, arguments) {
            Ok(()) => Reply::Jump(self.hardware.pc()),
            Err(cause) => Reply::Stop(format!("`{name}` cannot be loaded: {cause}")),
        }
    }

    /// Knows `[not] exists NAME`, `warn`, `error` and `fail`. Any other condition is false.
    fn holds(&mut self, condition: &str) -> bool {
        let ((word, rest), code) = (split_word(condition), self.shell.code.unwrap_or(0));
        match word.to_lowercase().as_str() {
            "not" => !self.holds(rest),
            "exists" => self.find(split_word(rest).0).is_some(),
            "warn" => code >= 5,
            "error" => code >= 10,
            "fail" => code >= 20,
            _ => false,
        }
    }

    /// Drops the lines up to the `else` or `endif` that belongs here.
    fn skip_branch(&mut self) {
        let mut depth = 0;
        while let Some(line) = self.shell.lines.pop_front() {
            match command_name(&split_command(&line).0).as_str() {
                "else" | "endif" if depth == 0 => return,
                "endif" => depth -= 1,
                "if" => depth += 1,
                _ => {}
            }
        }
    }
}

fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |character| {
        is_quoted ^= character == '"';
        character == ';' && !is_quoted
    };
    line[..line.find(starts_comment).unwrap_or(line.len())].trim_matches([' ', '\t', '\0'])
}

/// The first word, which may be in quotes, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => text.split_once([' ', '\t']).unwrap_or((text, "")),
    };
    (word, rest.trim_start())
}

/// A line's command, and its arguments without `>nil:` and the like.
fn split_command(line: &str) -> (String, String) {
    let (command, rest) = split_word(line);
    let mut is_quoted = false;
    let mut is_argument = |word: &&str| {
        let redirects = !is_quoted && word.starts_with(['<', '>']);
        is_quoted ^= word.matches('"').count() % 2 == 1;
        !redirects
    };
    let rest = rest.replace("> ", ">").replace("< ", "<");
    let arguments: Vec<&str> = rest.split(' ').filter(&mut is_argument).collect();
    (command.to_owned(), arguments.join(" ").trim().to_owned())
}

fn command_name(command: &str) -> String {
    command.rsplit([':', '/']).next().unwrap_or(command).to_lowercase()
}

fn is_passed_over(command: &str) -> bool {
    let name = command_name(command);
    PASSED_OVER.split(' ').any(|known| known == name)
}
