//! The steps of writing a file safely, for a writer that needs more than an [`Output`](crate::Output).

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The same error, with the name of its file in front.
pub fn naming(name: impl Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}

/// The refusal to replace a file unasked.
pub fn exists() -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, "the file exists; --force replaces it")
}

/// Where a write to `path` lands, past any symbolic links. Its directory must exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound && !path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
            let path = std::path::absolute(path)?;
            let (directory, name) = path.parent().zip(path.file_name()).ok_or(error)?;
            match path.read_link() {
                Ok(target) => resolve(&directory.join(target)),
                Err(_) => Ok(directory.canonicalize()?.join(name)),
            }
        }
        resolved => resolved,
    }
}

/// Fails if `path` is standard input or one of `inputs`, under any name.
pub fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> io::Result<()> {
    let is_input = if path.exists() {
        // Opening a named pipe to compare it would block, or swallow its data.
        let mut files = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path).chain([Handle::stdin()]);
        Handle::from_path(path).is_ok_and(|output| files.any(|input| input.is_ok_and(|input| input == output)))
    } else {
        let path = resolve(path)?;
        inputs.iter().any(|input| input != "-" && resolve(input).is_ok_and(|input| input == path))
    };
    if is_input { Err(io::Error::other("this is one of the inputs; write to another file")) } else { Ok(()) }
}

/// Fails on a lock that another process holds. Any other error is handed back, since some cluster file systems have no
/// locks at all.
pub fn check_lock(attempt: Result<(), TryLockError>) -> io::Result<Option<io::Error>> {
    match attempt {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => Err(io::Error::other("the file is locked: another run is using it")),
        Err(TryLockError::Error(error)) => Ok(Some(error)),
    }
}

/// Waits until `file` is on the disk. Network file systems report a full quota only here, or in [`close`].
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
        outcome => outcome,
    }
}

/// Syncs and closes `file`, with the errors that dropping it would hide.
pub fn close(file: File) -> io::Result<()> {
    sync(&file)?;
    #[cfg(unix)]
    // SAFETY: the descriptor is open, and `into_raw_fd` leaves it with no other owner.
    unsafe {
        rustix::io::try_close(std::os::fd::IntoRawFd::into_raw_fd(file))?;
    }
    Ok(())
}
