//! What goes wrong in reading.

use std::fmt;

/// Why input could not be read. It prints as `line 3: cause`; the caller knows the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The line, counted from 1, if one line is at fault.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl ReadError {
    #[cold]
    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    #[cold]
    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ReadError {}
