//! Output that cannot destroy a user's work.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::file::{self, naming};

/// Standard output, or a file that appears whole at [`Output::finish`]. Its errors name it.
///
/// Opening one only checks that it can be written. The bytes gather in a file beside it, which goes if the output is
/// dropped, so a command that fails or is interrupted leaves things as they were.
///
/// ```
/// # let directory = tempfile::tempdir()?;
/// # let path = directory.path().join("value.txt");
/// let output = matcher_output::Output::create(&path, false, &[])?;
/// assert!(!path.exists());
/// output.write_whole("3\n")?;
/// assert_eq!(std::fs::read_to_string(&path)?, "3\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Output {
    name: String,
    target: Target,
}

enum Target {
    Stdout(BufWriter<io::Stdout>),
    /// A device or a pipe, which has no contents to lose.
    Device(BufWriter<File>),
    File(Replacement),
}

struct Replacement {
    path: PathBuf,
    force: bool,
    /// The file that is there now, kept open for its lock.
    old: Option<File>,
    /// Made at the first write, so that a process that is killed while it thinks leaves nothing behind.
    draft: Option<(BufWriter<File>, TempPath)>,
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Self {
        Self { name: "standard output".to_owned(), target: Target::Stdout(BufWriter::new(io::stdout())) }
    }

    /// The file at `path`, where `-` is standard output. It refuses to replace a file without `force`, and even with
    /// it, one that another run is using, one of `inputs`, or standard input.
    pub fn create(path: impl AsRef<Path>, force: bool, inputs: &[PathBuf]) -> io::Result<Self> {
        let path = path.as_ref();
        if path == "-" {
            return Ok(Self::stdout());
        }
        let target = if path.exists() && !path.is_file() {
            OpenOptions::new().write(true).open(path).map(|device| Target::Device(BufWriter::new(device)))
        } else {
            Replacement::new(path, force, inputs).map(Target::File)
        };
        Ok(Self { name: path.display().to_string(), target: target.map_err(|error| naming(path.display(), error))? })
    }

    /// As [`Output::create`], or standard output if there is no path.
    pub fn open(path: Option<&Path>, force: bool, inputs: &[PathBuf]) -> io::Result<Self> {
        Self::create(path.unwrap_or(Path::new("-")), force, inputs)
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout(_))
    }

    /// Whether a person is watching.
    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    /// Writes `bytes`, and finishes.
    pub fn write_whole(mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_all(bytes.as_ref())?;
        self.finish()
    }

    /// Puts the file on the disk and in its place.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Target::File(replacement) = self.target else { return Ok(()) };
        replacement.install().map_err(|error| naming(self.name, error))
    }

    /// Ends an output that was cut short but is still of use: it is kept unless it would replace a file.
    pub fn finish_early(self) -> io::Result<()> {
        match self.target {
            Target::File(Replacement { old: Some(_), .. } | Replacement { draft: None, .. }) => Ok(()),
            _ => self.finish(),
        }
    }

    /// Fails as a write would if we are writing to a pipe that nobody reads. A filter may have nothing to write for hours.
    pub(crate) fn check_reader(&self) -> io::Result<()> {
        #[cfg(unix)]
        if let Target::Stdout(out) = &self.target {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let mut stdout = [PollFd::new(out.get_ref(), PollFlags::OUT)];
            let is_polled = poll(&mut stdout, Some(&Timespec::default())).is_ok();
            if is_polled && stdout[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
                return Err(ErrorKind::BrokenPipe.into());
            }
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.target {
            Target::Stdout(out) => out.write(bytes),
            Target::Device(out) => out.write(bytes),
            Target::File(replacement) => replacement.draft().and_then(|out| out.write(bytes)),
        };
        written.map_err(|error| naming(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match &mut self.target {
            Target::Stdout(out) => out.flush(),
            Target::Device(out) | Target::File(Replacement { draft: Some((out, _)), .. }) => out.flush(),
            Target::File(_) => Ok(()),
        };
        flushed.map_err(|error| naming(&self.name, error))
    }
}

impl Replacement {
    fn new(path: &Path, force: bool, inputs: &[PathBuf]) -> io::Result<Self> {
        file::refuse_inputs(path, inputs)?;
        let old = match path.exists() {
            true if force => Some(OpenOptions::new().write(true).open(path)?),
            true => return Err(file::exists()),
            false => None,
        };
        // Where files cannot be locked, no run holds a lock, and a rename needs none.
        old.iter().try_for_each(|old| file::check_lock(old.try_lock()).map(drop))?;
        let replacement = Self { path: file::resolve(path)?, force, old, draft: None };
        // A directory that cannot be written is better found before the work than after it.
        replacement.new_draft()?;
        Ok(replacement)
    }

    fn new_draft(&self) -> io::Result<(BufWriter<File>, TempPath)> {
        let directory = self.path.parent().unwrap_or(&self.path);
        let mut builder = tempfile::Builder::new();
        let draft = builder.prefix("matcher-").suffix(".part").make_in(directory, |path| File::create_new(path))?;
        if let Some(old) = &self.old {
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        let (draft, path) = draft.into_parts();
        Ok((BufWriter::new(draft), path))
    }

    fn draft(&mut self) -> io::Result<&mut BufWriter<File>> {
        let draft = self.draft.take().map_or_else(|| self.new_draft(), Ok)?;
        Ok(&mut self.draft.insert(draft).0)
    }

    fn install(mut self) -> io::Result<()> {
        let (draft, path) = self.draft.take().map_or_else(|| self.new_draft(), Ok)?;
        file::close(draft.into_inner()?)?;
        let moved = if self.force { path.persist(&self.path) } else { path.persist_noclobber(&self.path) };
        moved.or_else(|failure| {
            let message = format!("{}; the output is in {}", failure.error, failure.path.keep()?.display());
            Err(io::Error::other(message))
        })
    }
}
