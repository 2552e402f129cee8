//! Numbered lines of bounded length.

use std::io::{BufRead, BufReader, Read};

use super::ReadError;

/// The longest line, in bytes. The complete graph on 1,024 vertices takes under 1 MiB in sparse6.
const MAX_LINE: usize = 4 << 20;

/// The largest file, in bytes, of a format that is read whole. That graph takes 22 MB in GraphML.
const MAX_DOCUMENT: usize = 64 << 20;

const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";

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
            1..=MAX_LINE => Ok(Some((self.number, without_mark(&self.line).trim_ascii()))),
            _ => Err(ReadError::at(self.number, format!("the line is over the limit of {} MiB", MAX_LINE >> 20))),
        }
    }

    /// The next line, which must be text.
    pub(super) fn next_text(&mut self) -> Result<Option<(usize, &str)>, ReadError> {
        if self.next()?.is_some() { self.text().map(Some) } else { Ok(None) }
    }

    /// The next line of text that is neither empty nor a comment.
    pub(super) fn next_content(&mut self) -> Result<Option<(usize, &str)>, ReadError> {
        while let Some((_, text)) = self.next_text()? {
            if !is_comment(text) {
                return self.text().map(Some);
            }
        }
        Ok(None)
    }

    /// All the text that is left.
    pub(super) fn document(&mut self) -> Result<String, ReadError> {
        let mut bytes = Vec::new();
        (&mut self.input).take(MAX_DOCUMENT as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::whole)?;
        if bytes.len() > MAX_DOCUMENT {
            return Err(ReadError::whole(format!("the file is over the limit of {} MiB", MAX_DOCUMENT >> 20)));
        }
        bytes.drain(..bytes.len() - without_mark(&bytes).len());
        String::from_utf8(bytes).map_err(|error| {
            ReadError::at(1 + line_breaks(&error.as_bytes()[..error.utf8_error().valid_up_to()]), NOT_UTF8)
        })
    }

    fn text(&self) -> Result<(usize, &str), ReadError> {
        let text = str::from_utf8(without_mark(&self.line)).map_err(|_| ReadError::at(self.number, NOT_UTF8))?.trim();
        match text.bytes().find(|&byte| byte.is_ascii_control() && byte != b'\t') {
            Some(byte) => Err(ReadError::at(
                self.number,
                format!("the control character `{}` is within the line", byte.escape_ascii()),
            )),
            None => Ok((self.number, text)),
        }
    }

    /// What has arrived and is not yet read.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        self.input.buffer()
    }
}

/// Whether a trimmed line is empty or a comment.
pub(super) fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with(['#', '%'])
}

/// Finds the lines of slices of a text, which come in order, in one pass over it.
pub(super) struct LineCounter<'a> {
    unread: &'a str,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { unread: text, line: 1 }
    }

    pub(super) fn line_of(&mut self, slice: &str) -> usize {
        let (passed, unread) = self.unread.split_at(slice.as_ptr().addr() - self.unread.as_ptr().addr());
        self.unread = unread;
        self.line += line_breaks(passed.as_bytes());
        self.line
    }
}

fn line_breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

#[inline]
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
