//! The readers, against stored files, files as people type them, and writers of the tests' own.

mod dialects;
mod opening;
mod properties;
mod samples;
mod streams;
mod vertices;

use matcher_formats::{Entry, ReadError, Reader};

fn read(format: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Entry>, ReadError> {
    Reader::new(bytes.as_ref(), format.parse().unwrap()).map(|record| record?.decode()).collect()
}
