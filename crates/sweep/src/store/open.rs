//! Chooses the files that a sweep writes, and finds what they already hold. It changes no byte of either.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use matcher_output::Output;
use matcher_output::file::{self, naming};
use xxhash_rust::xxh3::Xxh3Default;

use super::files::{Paths, SweepFile, remove};
use super::journal::{Header, Journal};
use crate::{Error, Options};

/// No crash leaves a longer tail than this.
const LONGEST_TAIL: u64 = 32 << 20;

/// A locked output, and what its journal says.
pub struct Opened {
    pub paths: Paths,
    pub rows: SweepFile,
    pub journal: Journal,
    /// What follows the bytes that the journal vouches for, and may be ours.
    pub tail: Vec<u8>,
    /// Why the output has no lock, if it has none.
    pub unlocked: Option<io::Error>,
    pub placeholder: Placeholder,
    /// The files that these replace when the sweep is complete, with the lock on them.
    pub replaces: Option<(Paths, Output)>,
}

/// A file that was made only to be locked. It goes again unless the sweep comes to write.
pub struct Placeholder(pub Option<PathBuf>);

impl Drop for Placeholder {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| drop(fs::remove_file(path)));
    }
}

pub fn open(path: &Path, header: Header, options: &Options) -> Result<Opened, Error> {
    let (target, &Options { force, resume, .. }) = (Paths::of(path), options);
    let part = target.part()?;
    for path in [&target.rows, &target.journal, &part.rows, &part.journal] {
        file::refuse_inputs(path, &options.inputs).map_err(|error| naming(path.display(), error))?;
    }
    Journal::open(&target.journal)?;
    let has_part = part.rows.exists() && Journal::open(&part.journal)?.is_some();
    let resumes_part = resume && has_part && (force || !path.exists());
    if !resumes_part && !path.exists() {
        return Opened::new(target, header);
    } else if !resumes_part && resume {
        match Opened::new(target.clone(), header.clone())?.resume(force) {
            Ok(Some(opened)) => return Ok(opened),
            Ok(None) => {}
            Err(Error::Mismatch(cause)) if has_part => {
                return Err(Error::Mismatch(format!("{cause}. --force carries on with {}", part.rows.display())));
            }
            Err(error) => return Err(error),
        }
    }
    if !force && !resumes_part && target.journal.exists() {
        return Err(Error::mismatch(path, "the file exists; --resume carries on with it, and --force replaces it"));
    }
    let replaces = Some((target, Output::create(path, force, &options.inputs)?));
    let mut opened = Opened::new(part.clone(), header.clone())?;
    if resumes_part {
        opened = opened.resume(force)?.map_or_else(|| Opened::new(part, header), Ok)?;
    }
    opened.rows.protect_as(path)?;
    Ok(Opened { replaces, ..opened })
}

impl Opened {
    /// The files, to be written from their start.
    fn new(paths: Paths, header: Header) -> Result<Self, Error> {
        let is_new = !paths.rows.exists();
        let (rows, journal) = (SweepFile::create(&paths.rows)?, Journal::new(&paths.journal, header));
        let unlocked = rows.act(|rows| file::check_lock(rows.try_lock()))?;
        let placeholder = Placeholder(is_new.then(|| file::resolve(&paths.rows)).transpose()?);
        Ok(Self { paths, rows, journal, tail: Vec::new(), unlocked, placeholder, replaces: None })
    }

    /// The same files, to be carried on with; `None` if nothing in them is of use and `force` lets them be replaced.
    fn resume(self, force: bool) -> Result<Option<Self>, Error> {
        let next = self.paths.next()?;
        if next.rows.exists() {
            remove(&next.journal).and_then(|()| remove(&next.rows))?;
        } else if next.journal.exists() {
            fs::rename(&next.journal, &self.paths.journal).map_err(|error| naming(next.journal.display(), error))?;
        }
        let (path, ours, size) = (&self.paths.rows, &self.journal.header, self.rows.size()?);
        let Some((journal, rest)) = Journal::read(&self.paths.journal, &self.rows)? else {
            let journal = self.paths.journal.display();
            let cause =
                format!("it has no journal {journal}, so it is finished or is no sweep's; --force starts again");
            return if size == 0 || force { Ok((size == 0).then_some(self)) } else { Err(refusal(path, &cause)) };
        };
        let shard =
            |header: &Header| header.shard.map_or("the whole sweep".to_owned(), |shard| format!("shard {shard}"));
        match journal.header.difference(ours) {
            Some(_) if size == 0 && journal.entries.is_empty() => return Ok(Some(self)),
            Some(difference) => return Err(refusal(path, &difference)),
            None if journal.header.shard != ours.shard => {
                return Err(refusal(path, &format!("it is {}, not {}", shard(&journal.header), shard(ours))));
            }
            None if force => return Ok((size == 0 || !journal.entries.is_empty()).then(|| Self { journal, ..self })),
            None => {}
        }
        let mut tail = self.rows.read(rest.offset, LONGEST_TAIL)?;
        // After a power cut, some file systems show zeros for the bytes that never reached the disk.
        tail.truncate(tail.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        let heading = journal.header.layout.heading();
        if rest.offset < heading.len() as u64 && heading.starts_with(&tail) {
            tail.clear();
        }
        let is_foreign = !tail.is_empty() && (rest.offset < heading.len() as u64 || tail.len() as u64 >= rest.too_many);
        if is_foreign || size - rest.offset > LONGEST_TAIL {
            return Err(changed(path, rest.offset));
        }
        Ok(Some(Self { journal, tail, ..self }))
    }
}

/// The refusal of a file that is ours only up to `offset`.
pub fn changed(path: &Path, offset: u64) -> Error {
    let place = if offset > 0 { format!(", somewhere after byte {offset}") } else { String::new() };
    refusal(path, &format!("it is no longer the file that the sweep wrote{place}; --force discards what has changed"))
}

fn refusal(path: &Path, cause: &str) -> Error {
    Error::Mismatch(format!("cannot resume {}: {cause}", path.display()))
}

/// A hash of the inputs, if they are all files. It tells a change beyond the point that an earlier run reached.
pub fn hash_files(inputs: &[PathBuf]) -> io::Result<Option<u64>> {
    if inputs.is_empty() || !inputs.iter().all(|input| input.is_file()) {
        return Ok(None);
    }
    let (mut hash, mut buffer) = (Xxh3Default::new(), vec![0; 1 << 16]);
    for input in inputs {
        let named = |error| naming(input.display(), error);
        let mut file = File::open(input).map_err(named)?;
        while let length @ 1.. = file.read(&mut buffer).map_err(named)? {
            hash.update(&buffer[..length]);
        }
    }
    Ok(Some(hash.digest()))
}
