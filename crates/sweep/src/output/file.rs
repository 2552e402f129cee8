//! Output that cannot destroy a user's work.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Standard output, or a locked file. Its errors name it.
///
/// A file keeps its old contents until the first write or flush, and a new file that gets neither is removed, so a
/// command that fails early leaves things as they were.
pub struct Output(Target);

enum Target {
    Stdout(BufWriter<io::Stdout>),
    File { file: BufWriter<File>, path: PathBuf, untouched: Option<Untouched> },
}

#[derive(Clone, Copy)]
enum Untouched {
    New,
    /// Writing will start after this many bytes.
    Keeping(u64),
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Self {
        Self(Target::Stdout(BufWriter::new(io::stdout())))
    }

    /// Opens and locks `path`. It refuses to replace a file without `force`, and one of `inputs` or standard input
    /// under any name even with it.
    pub fn create(path: impl AsRef<Path>, force: bool, inputs: &[PathBuf]) -> io::Result<Self> {
        let path = path.as_ref();
        let (file, untouched) = open(path, force, inputs).map_err(|error| naming(path.display(), error))?;
        Ok(Self(Target::File { file: BufWriter::new(file), path: path.to_owned(), untouched }))
    }

    /// The file at `path` as [`Output::create`] opens it, or standard output if there is no path or it is `-`.
    pub fn open(path: Option<&Path>, force: bool, inputs: &[PathBuf]) -> io::Result<Self> {
        path.filter(|&path| path != "-").map_or_else(|| Ok(Self::stdout()), |path| Self::create(path, force, inputs))
    }

    /// Whether a person is watching.
    pub fn is_terminal(&self) -> bool {
        matches!(&self.0, Target::Stdout(out) if out.get_ref().is_terminal())
    }

    /// Fails as a write would if we are writing to a pipe that nobody reads. A filter may have nothing to write for hours.
    pub(crate) fn check_reader(&self) -> io::Result<()> {
        #[cfg(unix)]
        if let Target::Stdout(out) = &self.0 {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let mut stdout = [PollFd::new(out.get_ref(), PollFlags::OUT)];
            let is_polled = poll(&mut stdout, Some(&Timespec::default())).is_ok();
            if is_polled && stdout[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
                return Err(ErrorKind::BrokenPipe.into());
            }
        }
        Ok(())
    }

    /// Makes writing start after the first `length` bytes of an existing file.
    pub(crate) fn keep(&mut self, length: u64) {
        if let Target::File { untouched: Some(Untouched::Keeping(kept)), .. } = &mut self.0 {
            *kept = length;
        }
    }

    /// Waits until everything written is on the disk.
    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        let Target::File { file, path, .. } = &self.0 else { return Ok(()) };
        file.get_ref().sync_data().map_err(|error| naming(path.display(), error))
    }

    /// Moves the file, still open and locked, over the one at `to`.
    pub(crate) fn rename(&mut self, to: &Path) -> io::Result<()> {
        let Target::File { path, .. } = &mut self.0 else { return Ok(()) };
        fs::rename(&path, to).map_err(|error| naming(to.display(), error))?;
        to.clone_into(path);
        Ok(())
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        match &mut self.0 {
            Target::Stdout(out) => action(out).map_err(|error| naming("standard output", error)),
            Target::File { file, path, untouched } => {
                let cut = match untouched.take() {
                    Some(Untouched::Keeping(length)) => {
                        file.get_ref().set_len(length).and_then(|()| file.seek(SeekFrom::Start(length))).map(drop)
                    }
                    _ => Ok(()),
                };
                cut.and_then(|()| action(file)).map_err(|error| naming(path.display(), error))
            }
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(|out| out.flush())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Target::File { path, untouched: Some(Untouched::New), .. } = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}

fn open(path: &Path, force: bool, inputs: &[PathBuf]) -> io::Result<(File, Option<Untouched>)> {
    let (file, untouched) = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            if path.exists() && !path.is_file() {
                // A device or a pipe has no contents to lose.
                return Ok((OpenOptions::new().write(true).open(path)?, None));
            } else if is_input(path, inputs) {
                return Err(io::Error::other("this is one of the inputs; write to another file"));
            } else if !force {
                return Err(io::Error::new(ErrorKind::AlreadyExists, "the file exists; --force replaces it"));
            }
            (OpenOptions::new().write(true).create(true).truncate(false).open(path)?, Untouched::Keeping(0))
        }
        created => (created?, Untouched::New),
    };
    check_lock(file.try_lock())?;
    Ok((file, Some(untouched)))
}

fn is_input(path: &Path, inputs: &[PathBuf]) -> bool {
    // Opening a named pipe to compare it would block, or swallow its data.
    let mut handles = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path).chain([Handle::stdin()]);
    Handle::from_path(path).is_ok_and(|output| handles.any(|input| input.is_ok_and(|input| input == output)))
}

/// Fails only on a lock that another process holds: some cluster file systems have no locks at all.
pub(crate) fn check_lock(attempt: Result<(), TryLockError>) -> io::Result<()> {
    match attempt {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("the file is locked: another run is using it")),
        _ => Ok(()),
    }
}

/// The same error, with the name of its file in front.
pub(crate) fn naming(name: impl Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}
