//! Reads the text that [`check`](crate::check) takes.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::{MAX_BYTES, Rejection};

/// [`read_text`] for a file, which is not read at all if it is too large.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    within_limit(path.metadata()?.len())?;
    read_text(File::open(path)?)
}

/// All of `source`, less any byte-order mark. Over [`MAX_BYTES`], the error is [`ErrorKind::FileTooLarge`].
pub fn read_text(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut text, mark) = (Vec::new(), "\u{feff}".as_bytes());
    within_limit(source.take(MAX_BYTES + 1).read_to_end(&mut text)? as u64)?;
    text.drain(..if text.starts_with(mark) { mark.len() } else { 0 });
    Ok(text)
}

fn within_limit(bytes: u64) -> io::Result<()> {
    if bytes > MAX_BYTES { Err(io::Error::new(ErrorKind::FileTooLarge, Rejection::TooLarge)) } else { Ok(()) }
}
