//! The flags that choose graphs.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::{Either, Itertools};
use matcher_families::{FamilyList, NUMBERING_VERSION};
use matcher_formats::{Entry, Format, Reader, Record};
use matcher_graph::Graph;
use matcher_sweep::{Chunk, Error, Source};
use serde::{Deserialize, Serialize};

use crate::exit::say;

/// Which graphs to work on.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Graphs")]
pub struct GraphArgs {
    /// Files of graphs; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A graph in graph6 or sparse6; repeat the flag for more
    #[arg(long, value_name = "STRING", conflicts_with_all = ["files", "input_format"])]
    graph6: Vec<String>,
    /// A built-in family, such as grid:4x5, tree:3..15 or 'cycle:3..9 x path:2'; repeat the flag for more
    #[arg(long, value_name = "NAME:SIZE", conflicts_with_all = ["files", "graph6", "input_format"])]
    family: Vec<FamilyList>,
    /// With forest-d, forest-e or forest-f: the disconnected members too
    #[arg(long, requires = "family")]
    forests: bool,
    /// The format of the files [default: by extension, or else graph6]
    #[arg(long, value_name = "NAME", value_parser = input_format_parser(), ignore_case = true)]
    input_format: Option<Format>,
}

/// One graph, and what its source says about it.
pub struct Input {
    /// The graph.
    pub graph: Graph,
    /// The names of its vertices, if its file has any.
    pub names: Option<Vec<String>>,
    /// Its family and size, such as `prism:7`, if it was asked for by them.
    pub name: Option<Arc<str>>,
    record: Option<Record>,
}

/// The members of a built-in family that a sweep covers.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Members {
    pub(crate) family: String,
    forests: bool,
    numbering: u32,
}

type Batch = (Arc<str>, Vec<Record>);

impl GraphArgs {
    /// The graph, for a command that takes just one.
    pub fn one(&self) -> Result<Input> {
        let mut inputs = self.first(2)?;
        ensure!(inputs.len() < 2, "this needs one graph, and the input has several");
        inputs.pop().context("this needs one graph, and the input has none")
    }

    /// The first `most` graphs. Nothing further is read.
    pub fn first(&self, most: usize) -> Result<Vec<Input>> {
        if let Some(selection) = self.selection()? {
            let members = selection.members();
            let input = |(name, graph)| Input { graph, names: None, name: Some(name), record: None };
            return Ok(members.take(most).map(input).collect());
        }
        let records =
            self.batches()?.map_ok(|(name, batch)| batch.into_iter().map(move |record| (name.clone(), record)));
        let inputs = records.flatten_ok().take(most).map(|read| {
            let (name, record) = read?;
            let Entry { graph, names } = record.decode().map_err(|cause| Error::input(name, cause))?;
            Ok(Input { graph, names, name: None, record: Some(record) })
        });
        inputs.collect()
    }

    /// Whether any graphs come from standard input.
    pub fn reads_stdin(&self) -> bool {
        self.graph6.is_empty()
            && self.family.is_empty()
            && (self.files.is_empty() || self.files.iter().any(|f| f == "-"))
    }

    /// All the graphs, for a sweep.
    pub(crate) fn source(&self) -> Result<Source<()>> {
        Ok(match self.selection()? {
            Some(selection) => generate(&selection),
            None => chunks(self.batches()?, ()),
        })
    }

    pub(crate) fn members(&self) -> Option<Members> {
        FamilyList::join(&self.family).map(|list| Members::new(&list, self.forests))
    }

    fn selection(&self) -> Result<Option<FamilyList>> {
        FamilyList::join(&self.family).map(|selection| select(selection, self.forests)).transpose()
    }

    fn batches(&self) -> Result<impl Iterator<Item = Result<Batch, Error>> + Send + use<>> {
        if self.graph6.is_empty() {
            // A file further down the list may be days away.
            self.files.iter().filter(|&file| file != "-").try_for_each(|file| check_file(file))?;
            let files = if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() };
            return Ok(Either::Left(file_batches(files, self.input_format)));
        }
        for text in &self.graph6 {
            let text = text.trim().trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
            Graph::from_graph6(text).context("--graph6")?;
        }
        Ok(Either::Right(batches("--graph6".into(), io::Cursor::new(self.graph6.join("\n")), Format::default())))
    }
}

impl Input {
    /// A sweep of just this graph.
    pub(crate) fn into_source(self) -> Source<()> {
        let chunk = match self.record {
            Some(record) => Chunk::records((), "".into(), vec![record]),
            None => Chunk::members((), || [self.graph]),
        };
        Source::new([Ok(chunk)].into_iter())
    }
}

impl Members {
    pub(crate) fn new(selection: &FamilyList, forests: bool) -> Self {
        Self { family: selection.to_string(), forests, numbering: NUMBERING_VERSION }
    }
}

/// The graphs in `files`, where `-` is standard input. Without a `format`, each file's extension gives it.
pub fn read<T: Clone + Send + 'static>(files: &[PathBuf], format: Option<Format>, tag: T) -> Source<T> {
    chunks(file_batches(files.to_vec(), format), tag)
}

/// `selection` as `--forests` leaves it.
pub(crate) fn select(selection: FamilyList, forests: bool) -> Result<FamilyList> {
    Ok(if forests { selection.with_forests()? } else { selection })
}

pub(crate) fn generate(selection: &FamilyList) -> Source<()> {
    Source::new(selection.chunks().map(|chunk| Ok(Chunk::members((), || chunk)))).with_total(selection.count())
}

fn chunks<T>(batches: impl Iterator<Item = Result<Batch, Error>> + Send + 'static, tag: T) -> Source<T>
where
    T: Clone + Send + 'static,
{
    Source::new(batches.map_ok(move |(name, records)| Chunk::records(tag.clone(), name, records)))
}

fn file_batches(files: Vec<PathBuf>, format: Option<Format>) -> impl Iterator<Item = Result<Batch, Error>> + Send {
    files.into_iter().flat_map(move |path| match open(&path) {
        Ok((name, input)) => Either::Left(batches(name, input, format.unwrap_or_else(|| Format::from_path(&path)))),
        Err(cause) => Either::Right([Err(Error::input(path.display(), cause))].into_iter()),
    })
}

fn batches(name: Arc<str>, input: impl Read, format: Format) -> impl Iterator<Item = Result<Batch, Error>> {
    Reader::new(input, format).batches().map(move |batch| match batch {
        Ok(records) => Ok((name.clone(), records)),
        Err(cause) => Err(Error::input(&name, cause)),
    })
}

fn open(path: &Path) -> io::Result<(Arc<str>, Box<dyn Read + Send>)> {
    if path != "-" {
        return Ok((path.to_string_lossy().into(), Box::new(File::open(path)?)));
    }
    if io::stdin().is_terminal() {
        say("Reading graphs from the keyboard; Ctrl-D ends. --help shows other ways to give them.");
    }
    Ok(("standard input".into(), Box::new(io::stdin())))
}

fn check_file(path: &Path) -> Result<()> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => bail!("{}: this is a directory", path.display()),
        Ok(_) => Ok(()),
        Err(_) if path.to_str().is_some_and(|text| text.parse::<FamilyList>().is_ok()) => {
            bail!("{0}: no such file; for the family, write --family {0}", path.display())
        }
        Err(cause) => bail!("{}: {cause}", path.display()),
    }
}

fn input_format_parser() -> impl TypedValueParser<Value = Format> {
    let choice = |format: Format| PossibleValue::new(format.names()[0]).aliases(&format.names()[1..]);
    PossibleValuesParser::new(Format::ALL.map(choice)).try_map(|name| name.parse())
}
