//! Numbered lines of bounded length.

use std::io::{BufRead, BufReader, Read};

use super::ReadError;

/// The longest line, in bytes. The complete graph on 1,024 vertices takes under 1 MiB in sparse6.
const MAX_LINE: usize = 4 << 20;

pub(super) struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    number: usize,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, input), line: Vec::new(), number: 0 }
    }

    /// The next line's number and its bytes, less a byte-order mark and the space around them.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(usize, &[u8])>, ReadError> {
        self.line.clear();
        self.number += 1;
        let mut bounded = (&mut self.input).take(MAX_LINE as u64 + 1);
        match bounded.read_until(b'\n', &mut self.line).map_err(ReadError::whole)? {
            0 => Ok(None),
            1..=MAX_LINE => {
                let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
                Ok(Some((self.number, line.trim_ascii())))
            }
            _ => Err(ReadError::at(self.number, format!("the line is over the limit of {} MiB", MAX_LINE >> 20))),
        }
    }

    /// What has arrived and is not yet read.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        self.input.buffer()
    }
}
