//! Runs the binaries.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A `matcher` command, from arguments separated by spaces.
pub fn matcher(arguments: &str) -> Run {
    Run::new(Path::new(env!("CARGO_BIN_EXE_matcher")), arguments)
}

/// A `verify` command, from arguments separated by spaces.
pub fn verify(arguments: &str) -> Run {
    Run::new(Path::new(env!("CARGO_BIN_EXE_verify")), arguments)
}

/// A line for `sh`, with both binaries on the path.
#[cfg(unix)]
pub fn shell(line: &str) -> Run {
    let ours = Path::new(env!("CARGO_BIN_EXE_matcher")).parent().unwrap();
    let mut run = Run::new(Path::new("sh"), "-c").arg(line);
    run.command.env("PATH", format!("{}:{}", ours.display(), std::env::var("PATH").unwrap()));
    run
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn until(mut condition: impl FnMut() -> bool) {
    let is_met = (0..6_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        condition()
    });
    assert!(is_met, "it never happened");
}

pub struct Run {
    command: Command,
    stdin: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    /// The exit code, or -1 after a signal.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    fn new(program: &Path, arguments: &str) -> Self {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace());
        Self { command, stdin: Vec::new() }
    }

    /// One more argument, which may hold spaces.
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    #[cfg(unix)]
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn dir(mut self, directory: impl AsRef<Path>) -> Self {
        self.command.current_dir(directory);
        self
    }

    pub fn stdin(self, bytes: impl AsRef<[u8]>) -> Self {
        Self { stdin: bytes.as_ref().to_vec(), ..self }
    }

    /// Starts the command with a pipe on each stream.
    pub fn spawn(&mut self) -> Child {
        self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(mut self) -> Ran {
        let mut child = self.spawn();
        let mut pipe = child.stdin.take().unwrap();
        // The command may rightly stop reading early.
        std::thread::spawn(move || pipe.write_all(&self.stdin).is_ok());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub fn ok(self) -> String {
        self.run().ok()
    }

    /// Runs a command that must exit 2, and gives its standard error.
    #[track_caller]
    pub fn refused(self) -> String {
        self.run().refused()
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.code, 2, "{self:#?}");
        self.stderr
    }
}
