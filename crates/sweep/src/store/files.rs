//! The files of a stored sweep.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use matcher_output::file::{self, naming};
use xxhash_rust::xxh3::Xxh3Default;

use super::journal::Extent;

/// An output and its journal.
#[derive(Clone)]
pub struct Paths {
    pub rows: PathBuf,
    pub journal: PathBuf,
}

impl Paths {
    pub fn of(rows: &Path) -> Self {
        Self { rows: rows.to_owned(), journal: rows.with_added_extension("sweep") }
    }

    /// Where a sweep works until it can replace these files whole.
    pub fn part(&self) -> io::Result<Self> {
        self.beside("sweep-part", "sweep-part.sweep")
    }

    /// Where these files are rewritten. The rows are made first and moved first, so a journal that is alone is whole.
    pub fn next(&self) -> io::Result<Self> {
        self.beside("sweep-next-rows", "sweep-next")
    }

    fn beside(&self, rows: &str, journal: &str) -> io::Result<Self> {
        let target = file::resolve(&self.rows).map_err(|error| naming(self.rows.display(), error))?;
        Ok(Self { rows: target.with_added_extension(rows), journal: self.rows.with_added_extension(journal) })
    }

    /// Moves both files over `to`. If there is no journal, `to` is left with none.
    pub fn move_to(&self, to: &Self) -> io::Result<()> {
        let moved = fs::rename(&self.rows, file::resolve(&to.rows)?).and_then(|()| {
            if self.journal.exists() { fs::rename(&self.journal, &to.journal) } else { remove(&to.journal) }
        });
        moved.map_err(|error| naming(to.rows.display(), error))
    }
}

/// Removes the file at `path`, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(naming(path.display(), error)),
        _ => Ok(()),
    }
}

/// A file that is read and written through one handle, since a lock may bar any other. Its errors name it.
pub struct SweepFile {
    file: File,
    pub path: PathBuf,
    /// The end of what has been kept and written.
    length: u64,
    /// The start of the next extent, and the hash from there.
    mark: (u64, Box<Xxh3Default>),
}

impl SweepFile {
    /// Opens the file to be read.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::with(path, OpenOptions::new().read(true))
    }

    /// Opens or creates the file to be written as well. It stays as it is until [`SweepFile::keep`].
    pub fn create(path: &Path) -> io::Result<Self> {
        Self::with(path, OpenOptions::new().read(true).write(true).create(true).truncate(false))
    }

    fn with(path: &Path, options: &OpenOptions) -> io::Result<Self> {
        let file = options.open(path).map_err(|error| naming(path.display(), error))?;
        Ok(Self { file, path: path.to_owned(), length: 0, mark: Default::default() })
    }

    /// Does something to the file itself.
    pub fn act<T>(&self, action: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        action(&self.file).map_err(|error| naming(self.path.display(), error))
    }

    pub fn size(&self) -> io::Result<u64> {
        self.act(|file| Ok(file.metadata()?.len()))
    }

    /// Gives the file the permissions of the one at `path`, if there is one.
    pub fn protect_as(&self, path: &Path) -> io::Result<()> {
        fs::metadata(path).map_or(Ok(()), |old| self.act(|file| file.set_permissions(old.permissions())))
    }

    /// Up to `length` bytes from `offset`.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.act(|mut file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(length).read_to_end(&mut bytes))
        })?;
        Ok(bytes)
    }

    /// Whether the file still has the bytes of `extent`.
    pub fn has(&self, extent: Extent) -> io::Result<bool> {
        const STEP: u64 = 1 << 20;
        if extent.end() > self.size()? {
            return Ok(false);
        }
        let mut hash = Xxh3Default::new();
        for offset in (extent.offset..extent.end()).step_by(STEP as usize) {
            hash.update(&self.read(offset, STEP.min(extent.end() - offset))?);
        }
        Ok(hash.digest() == extent.hash)
    }

    /// Cuts the file to `length`, where writing then starts.
    pub fn keep(&mut self, length: u64) -> io::Result<()> {
        (self.length, self.mark) = (length, (length, Box::default()));
        self.act(|file| file.set_len(length))
    }

    /// What has been written since the last extent.
    pub fn extent(&mut self) -> Extent {
        let (offset, hash) = std::mem::replace(&mut self.mark, (self.length, Box::default()));
        Extent { offset, length: self.length - offset, hash: hash.digest() }
    }

    pub fn close(self) -> io::Result<()> {
        file::close(self.file).map_err(|error| naming(self.path.display(), error))
    }
}

impl Write for SweepFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.act(|mut file| file.seek(SeekFrom::Start(self.length)).and_then(|_| file.write(bytes)))?;
        self.length += written as u64;
        self.mark.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
