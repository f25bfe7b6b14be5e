//! The duel as a process, on a pseudo-terminal of its own.

#![cfg(unix)]

use std::{
    fs::File,
    io::{Read, Write},
    process::{Child, Command, ExitStatus},
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};

const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
/// Each frame ends with this.
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// The window's side of a terminal, and what the duel has written to it.
struct Window {
    master: File,
    output: Vec<u8>,
}

impl Window {
    fn wait_for(&mut self, text: &str) {
        eventually(&format!("it writes {text:?}"), || {
            // This ends with an error once there is nothing more for now.
            _ = self.master.read_to_end(&mut self.output);
            String::from_utf8_lossy(&self.output).find(text)
        });
    }

    fn wait_for_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.output.clear();
            self.wait_for(HIDE_CURSOR);
        }
    }

    fn resize(&self, ws_col: u16, ws_row: u16) {
        let size = Winsize {
            ws_col,
            ws_row,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&self.master, size).unwrap();
    }
}

struct Duel {
    process: Child,
    terminal: File,
}

impl Duel {
    /// The terminal is not the duel's controlling one, so closing it sends no SIGHUP.
    fn start() -> (Self, Window) {
        // Or one test's duel could inherit another's terminal, and keep it open.
        static OPENING: Mutex<()> = Mutex::new(());
        let _alone = OPENING.lock().unwrap();
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        pty::grantpt(&master).unwrap();
        pty::unlockpt(&master).unwrap();
        let name = pty::ptsname(&master, []).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let mut window = Window {
            master: master.into(),
            output: Vec::new(),
        };
        window.resize(100, 30);

        let process = Command::new(env!("CARGO_BIN_EXE_duel"))
            .args(["--left", "hard", "--seed", "1"])
            .stdin(terminal.try_clone().unwrap())
            .stdout(terminal.try_clone().unwrap())
            .stderr(terminal.try_clone().unwrap())
            .spawn()
            .unwrap();
        let duel = Self { process, terminal };
        window.wait_for_frames(1);
        assert!(duel.is_raw());
        (duel, window)
    }

    fn is_raw(&self) -> bool {
        let modes = termios::tcgetattr(&self.terminal).unwrap().local_modes;
        !modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().unwrap()
    }

    fn assert_gives_back(mut self, mut window: Window) {
        window.wait_for(LEAVE_ALTERNATE_SCREEN);
        window.wait_for(SHOW_CURSOR);
        assert!(eventually("it ends", || self.status()).success());
        assert!(!self.is_raw());
    }
}

impl Drop for Duel {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(20);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn quitting_gives_the_terminal_back() {
    let (duel, mut window) = Duel::start();
    window.resize(90, 26);
    window.wait_for_frames(3);
    window.master.write_all(b"q").unwrap();
    duel.assert_gives_back(window);
}

#[test]
fn each_signal_to_stop_gives_the_terminal_back() {
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM] {
        let (duel, window) = Duel::start();
        kill_process(Pid::from_child(&duel.process), signal).unwrap();
        duel.assert_gives_back(window);
    }
}

#[test]
fn half_an_escape_sequence_does_not_hold_it_up() {
    let (duel, mut window) = Duel::start();
    window.master.write_all(b"\x1b[").unwrap();
    window.wait_for_frames(3);
    kill_process(Pid::from_child(&duel.process), Signal::TERM).unwrap();
    duel.assert_gives_back(window);
}

#[test]
fn it_ends_when_its_terminal_closes() {
    let (mut duel, window) = Duel::start();
    drop(window);
    assert!(eventually("it ends", || duel.status()).success());
}
