//! The graphs that a command works on: from files, from graph6 strings or from families.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::{Either, Itertools};
use matcher_families::{FamilyList, NUMBERING_VERSION};
use matcher_formats::{Entry, Format, ReadError, ReadOptions, Reader, Record, read_vertices};
use matcher_graph::{Graph, VertexSet};
use matcher_sweep::{Chunk, Error, Source};
use serde::{Deserialize, Serialize};

/// A member's family and size, such as `prism:7`. Graphs from files have none.
pub type Name = Option<Arc<str>>;

/// Where a graph came from: its name, or its file and line.
type Place = (Arc<str>, Option<usize>);

/// Which graphs to work on.
///
/// ```
/// use matcher_workbench::graphs::Graphs;
///
/// let position = Graphs::family("prism:5".parse()?, false)?.removing("0,1,5").one()?;
/// assert_eq!((position.graph.order(), position.vertex_names()[0].as_str()), (7, "2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graphs {
    origin: Origin,
    remove: Option<String>,
}

#[derive(Clone, Debug)]
enum Origin {
    Files(Vec<PathBuf>, ReadOptions),
    Graph6(String),
    Family { list: FamilyList, forests: bool },
}

/// What a stored sweep must say of its graphs, beyond the hash of what it read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// The families; empty for other graphs.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub family: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    forests: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbering: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remove: Option<String>,
}

/// One graph, and what its source says about it.
#[derive(Clone, Debug)]
pub struct Input {
    /// The graph, less any vertices that were removed.
    pub graph: Graph,
    /// The names of its vertices, unless they are just their numbers.
    pub names: Option<Vec<String>>,
    /// Its family and size.
    pub name: Name,
    /// The graph as it was, and what was removed from it.
    before: Option<(Entry, VertexSet)>,
}

/// Records, and what messages call their input.
type Batch = (Arc<str>, Vec<Record>);

impl Graphs {
    /// The graphs in the files at `paths`, where `-` is standard input. Each must be there now, though it may be
    /// days before it is read.
    pub fn files(paths: &[PathBuf], options: ReadOptions) -> Result<Self, Error> {
        paths.iter().filter(|&path| path != "-").try_for_each(|path| check_file(path))?;
        Ok(Self { origin: Origin::Files(paths.to_vec(), options), remove: None })
    }

    /// A graph for each graph6 or sparse6 string.
    pub fn graph6(strings: &[String]) -> Result<Self, Error> {
        let mut lines = String::new();
        for text in strings {
            let text = text.trim().trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
            Graph::from_graph6(text).map_err(|cause| Error::input("--graph6", cause))?;
            lines.extend([text, "\n"]);
        }
        Ok(Self { origin: Origin::Graph6(lines), remove: None })
    }

    /// The members of `list`, and with `forests` the disconnected ones too.
    pub fn family(list: FamilyList, forests: bool) -> Result<Self, Error> {
        let list = if forests { list.with_forests().map_err(|cause| Error::input("--forests", cause))? } else { list };
        Ok(Self { origin: Origin::Family { list, forests }, remove: None })
    }

    /// Takes the `vertices`, such as `0,1,5`, out of each graph. The others keep their names.
    #[must_use]
    pub fn removing(self, vertices: &str) -> Self {
        Self { remove: Some(vertices.to_owned()), ..self }
    }

    /// The families, if the graphs are their whole members.
    pub fn families(&self) -> Option<&FamilyList> {
        if let (Origin::Family { list, .. }, None) = (&self.origin, &self.remove) { Some(list) } else { None }
    }

    /// This choice, as part of a sweep's question.
    pub fn provenance(&self) -> Provenance {
        let provenance = Provenance { remove: self.remove.clone(), ..Provenance::default() };
        let Origin::Family { list, forests } = &self.origin else { return provenance };
        Provenance {
            family: list.to_string(),
            forests: Some(*forests),
            numbering: Some(NUMBERING_VERSION),
            ..provenance
        }
    }

    /// The graph, where there must be just one.
    pub fn one(&self) -> Result<Input, Error> {
        let inputs: Vec<_> = self.inputs().take(2).try_collect()?;
        let count = if inputs.is_empty() { "none" } else { "several" };
        inputs
            .into_iter()
            .exactly_one()
            .map_err(|_| Error::Input(format!("this needs one graph, and the input has {count}")))
    }

    /// The graphs one by one. Nothing is read before it is wanted.
    pub fn inputs(&self) -> impl Iterator<Item = Result<Input, Error>> + Send + use<> {
        self.groups().flatten()
    }

    /// The graphs in groups that can each be read without waiting.
    fn groups(&self) -> impl Iterator<Item = impl Iterator<Item = Result<Input, Error>> + Send + use<>> + Send + use<> {
        let member = |(name, graph): (Arc<str>, Graph)| {
            Ok((Input { name: Some(name.clone()), ..Entry { graph, names: None }.into() }, (name, None)))
        };
        let read = |(file, record): (Arc<str>, Record)| match record.decode() {
            Ok(entry) => Ok((Input::from(entry), (file, Some(record.line())))),
            Err(cause) => Err(Error::input(file, cause)),
        };
        let groups = match &self.origin {
            Origin::Family { list, .. } => {
                Either::Left(list.chunks().map(move |chunk| Either::Left(chunk.named().map(member))))
            }
            _ => Either::Right(self.batches().map(move |batch| {
                let records = [batch].into_iter().map_ok(|(file, batch)| std::iter::repeat(file).zip(batch));
                Either::Right(records.flatten_ok().map(move |record| read(record?)))
            })),
        };
        let remove: Option<Arc<str>> = self.remove.as_deref().map(Arc::from);
        let apply = move |read: Result<(Input, Place), Error>| match (read?, &remove) {
            ((input, _), None) => Ok(input),
            ((input, (place, line)), Some(text)) => match read_vertices(text, &input.vertex_names()) {
                Ok(removed) => Ok(input.without(removed.into_iter().collect())),
                Err(cause) => {
                    let place = line.map_or(place.to_string(), |line| format!("{place}: line {line}"));
                    Err(Error::input(place, format!("--remove: {cause}")))
                }
            },
        };
        groups.map(move |group| group.map(apply.clone()))
    }

    /// All the graphs, for a sweep that tags each with its name.
    pub fn source(&self) -> Source<Name> {
        self.source_with(|name| name)
    }

    /// All the graphs, for a sweep that has another `tag`.
    pub fn source_with<T: Send + 'static>(&self, tag: impl Fn(Name) -> T + Send + 'static) -> Source<T> {
        let total = if let Origin::Family { list, .. } = &self.origin { list.count() } else { None };
        let source = match (&self.origin, &self.remove) {
            (_, Some(_)) => Source::new(self.groups().flat_map(move |group| chunks(group, &tag))),
            (Origin::Family { list, .. }, _) => {
                Source::new(list.chunks().map(move |chunk| Ok(Chunk::members(tag(Some(chunk.name.clone())), || chunk))))
            }
            _ => Source::new(self.batches().map_ok(move |(file, records)| Chunk::records(tag(None), file, records))),
        };
        source.with_total(total)
    }

    fn batches(&self) -> Box<dyn Iterator<Item = Result<Batch, Error>> + Send> {
        match self.origin.clone() {
            Origin::Files(paths, options) => Box::new(paths.into_iter().flat_map(move |path| {
                let file = if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
                batches(file.into(), Reader::open(&path, options))
            })),
            Origin::Graph6(lines) => {
                Box::new(batches("--graph6".into(), Ok(Reader::new(Cursor::new(lines), Format::Graph6))))
            }
            Origin::Family { .. } => unreachable!("a family has no records"),
        }
    }
}

impl Input {
    /// What each vertex is called.
    pub fn vertex_names(&self) -> Vec<String> {
        self.names.clone().unwrap_or_else(|| (0..self.graph.order()).map(|vertex| vertex.to_string()).collect())
    }

    /// This graph less the `removed` vertices. The others keep their names.
    #[must_use]
    pub fn without(self, removed: VertexSet) -> Self {
        let (kept, all) = ((self.graph.vertices() - removed).iter().collect_vec(), self.vertex_names());
        let (graph, names) =
            (self.graph.induced(&kept), Some(kept.iter().map(|&vertex| all[vertex].clone()).collect()));
        Self { graph, names, name: self.name, before: Some((Entry { graph: self.graph, names: self.names }, removed)) }
    }

    /// The graph with the removed vertices still in it, and which they are.
    pub fn whole(&self) -> (Self, VertexSet) {
        match self.before.clone() {
            Some((entry, removed)) => (Self { name: self.name.clone(), ..entry.into() }, removed),
            None => (self.clone(), VertexSet::EMPTY),
        }
    }

    /// A sweep of just this graph, which gets its `tag` from the name.
    pub fn source_with<T: Send + 'static>(self, tag: impl FnOnce(Name) -> T) -> Source<T> {
        Source::new([Ok(Chunk::records(tag(self.name.clone()), "".into(), vec![self.into_record()]))].into_iter())
    }

    fn into_record(self) -> Record {
        Record::new(1, self.graph, self.names)
    }
}

impl From<Entry> for Input {
    fn from(Entry { graph, names }: Entry) -> Self {
        Self { graph, names, name: None, before: None }
    }
}

/// One chunk for each run of graphs that share a name, and then the first error, if any.
fn chunks<T>(
    group: impl Iterator<Item = Result<Input, Error>>,
    tag: impl Fn(Name) -> T,
) -> Vec<Result<Chunk<T>, Error>> {
    let mut failure = None;
    let inputs = group.map_while(|input| input.map_err(|error| failure = Some(error)).ok());
    let chunk = |name, run| Ok(Chunk::records(tag(name), "".into(), run));
    let runs = inputs.chunk_by(|input| input.name.clone());
    let mut chunks =
        runs.into_iter().map(|(name, run)| chunk(name, run.map(Input::into_record).collect())).collect_vec();
    drop(runs);
    chunks.extend(failure.map(Err));
    chunks
}

fn batches<R: Read>(
    file: Arc<str>,
    reader: Result<Reader<R>, ReadError>,
) -> impl Iterator<Item = Result<Batch, Error>> + use<R> {
    let batches =
        reader.map_or_else(|cause| Either::Left([Err(cause)].into_iter()), |reader| Either::Right(reader.batches()));
    batches.map(move |batch| batch.map(|records| (file.clone(), records)).map_err(|cause| Error::input(&file, cause)))
}

fn check_file(path: &Path) -> Result<(), Error> {
    let cause = match path.metadata() {
        Ok(metadata) if metadata.is_dir() => "this is a directory".to_owned(),
        Ok(_) => return Ok(()),
        Err(_) if path.to_str().is_some_and(|text| text.parse::<FamilyList>().is_ok()) => {
            format!("no such file; for the family, write --family {}", path.display())
        }
        Err(cause) => cause.to_string(),
    };
    Err(Error::input(path.display(), cause))
}
