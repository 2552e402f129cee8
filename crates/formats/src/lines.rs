//! Numbered lines of bounded length.

use std::io::{BufRead, BufReader, Read};

use crate::{ReadError, ReadOptions};

/// The longest line, in bytes. The complete graph on 1,024 vertices takes under 1 MiB in sparse6.
pub(crate) const MAX_LINE: usize = 4 << 20;

/// The largest file, in bytes, of a format that is read whole. That graph takes 22 MB in GraphML.
const MAX_DOCUMENT: usize = 64 << 20;

const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";

pub(crate) struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    number: usize,
    /// Whether `line` is to be read once more.
    is_unread: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, input), line: Vec::new(), number: 0, is_unread: false }
    }

    /// The next line's number and its bytes, less a byte-order mark and the space around them.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<(usize, &[u8])>, ReadError> {
        if !std::mem::take(&mut self.is_unread) {
            self.line.clear();
            self.number += 1;
            (&mut self.input).take(MAX_LINE as u64 + 1).read_until(b'\n', &mut self.line).map_err(ReadError::whole)?;
        }
        match self.line.len() {
            0 => Ok(None),
            1..=MAX_LINE => Ok(Some((self.number, without_mark(&self.line).trim_ascii()))),
            _ => Err(ReadError::at(self.number, format!("the line is over the limit of {} MiB", MAX_LINE >> 20))),
        }
    }

    /// Puts the last line back.
    pub(crate) fn again(&mut self) {
        self.is_unread = true;
    }

    /// Whether the last line had a line end.
    pub(crate) fn was_whole(&self) -> bool {
        self.line.ends_with(b"\n")
    }

    /// The next line, which must be text.
    pub(crate) fn next_text(&mut self) -> Result<Option<(usize, &str)>, ReadError> {
        if self.next()?.is_some() { self.text().map(Some) } else { Ok(None) }
    }

    /// The next line of text that is neither empty nor a comment.
    pub(crate) fn next_content(&mut self) -> Result<Option<(usize, &str)>, ReadError> {
        self.next_heeding(None)
    }

    /// The same, but with `options` a comment may say what kind of graph follows.
    pub(crate) fn next_heeding(&mut self, options: Option<ReadOptions>) -> Result<Option<(usize, &str)>, ReadError> {
        while let Some((line, text)) = self.next_text()? {
            if !is_comment(text) {
                return self.text().map(Some);
            }
            options.map_or(Ok(()), |options| options.heed(text)).map_err(|cause| ReadError::at(line, cause))?;
        }
        Ok(None)
    }

    /// All the text that is left.
    pub(crate) fn document(&mut self) -> Result<String, ReadError> {
        let mut bytes = if std::mem::take(&mut self.is_unread) { self.line.clone() } else { Vec::new() };
        let first = self.number.max(1);
        (&mut self.input).take(MAX_DOCUMENT as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::whole)?;
        if bytes.len() > MAX_DOCUMENT {
            return Err(ReadError::whole(format!("the file is over the limit of {} MiB", MAX_DOCUMENT >> 20)));
        }
        bytes.drain(..bytes.len() - without_mark(&bytes).len());
        String::from_utf8(bytes).map_err(|error| {
            ReadError::at(first + line_breaks(&error.as_bytes()[..error.utf8_error().valid_up_to()]), NOT_UTF8)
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
    pub(crate) fn buffered(&self) -> &[u8] {
        self.input.buffer()
    }
}

/// Whether a trimmed line is empty or a comment.
pub(crate) fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with(['#', '%'])
}

/// Finds the lines of slices of a text, which come in order, in one pass over it.
pub(crate) struct LineCounter<'a> {
    unread: &'a str,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { unread: text, line: 1 }
    }

    pub(crate) fn line_of(&mut self, slice: &str) -> usize {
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
pub(crate) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
