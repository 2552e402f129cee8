//! Why a sweep did not reach its end.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// Why a sweep did not reach its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A graph could not be read or worked on. Every earlier row has been written.
    #[error("{0}")]
    Input(String),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// What is stored does not belong with what was asked. Nothing has been lost.
    #[error("{0}")]
    Mismatch(String),
    /// The stop flag was set. Every finished row has been written.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// A fault in the input called `name`.
    pub fn input(name: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{name}: {cause}"))
    }

    pub(crate) fn mismatch(path: &Path, cause: impl Display) -> Self {
        Self::Mismatch(format!("{}: {cause}", path.display()))
    }
}
