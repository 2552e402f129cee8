//! The job and the sources that the tests share.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use matcher_formats::{Format as InputFormat, Reader};
use matcher_graph::Graph;
use matcher_output::{Column, Rows};
use matcher_sweep::{Chunk, Ending, Error, Options, Question, Slot, Source, Sweep, Tally, Task};
use serde::{Deserialize, Serialize};

/// Gives two rows for each graph, and a closing row.
#[derive(Default)]
pub struct Census {
    pub label: &'static str,
    /// The second task of each of these graphs runs until its budget is spent.
    pub hard: Vec<usize>,
    pub has_spare_column: bool,
    pub finished_tasks: AtomicUsize,
}

/// A polynomial hash of the finished tasks, which any change to their order alters.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    hash: u64,
    scale: u64,
    pub unfinished: usize,
}

impl Default for Trace {
    fn default() -> Self {
        Self { hash: 0, scale: 1, unfinished: 0 }
    }
}

impl Tally for Trace {
    fn merge(&mut self, later: Self) {
        self.hash = self.hash.wrapping_mul(later.scale).wrapping_add(later.hash);
        self.scale = self.scale.wrapping_mul(later.scale);
        self.unfinished += later.unfinished;
    }
}

impl Sweep for Census {
    type Tag = ();
    type Tally = Trace;

    fn question(&self) -> Question {
        Question::new("census", &serde_json::json!({ "label": self.label }))
    }

    fn columns(&self) -> Vec<Column> {
        let spare = self.has_spare_column.then(|| Column::literal("spare").or_copy_of("task"));
        [Column::text("graph6"), Column::text("label"), Column::literal("task")].into_iter().chain(spare).collect()
    }

    fn parts(&self, (): &()) -> usize {
        2
    }

    fn work(&self, task: Task<()>, slot: Slot<Trace>) {
        let index = index_of(task.graph);
        let finished = task.part == 0 || !self.hard.contains(&index);
        while !finished && !task.budget.is_spent() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.finished_tasks.fetch_add(finished.into(), Ordering::Relaxed);
        let (page, number) = (slot.open(finished), finished.then_some(2 * index + task.part));
        page.rows.graph6(&task.graph6()).text(self.label).optional(number);
        if self.has_spare_column {
            page.rows.optional(number);
        }
        page.rows.end();
        page.tally.merge(match number {
            Some(number) => Trace { hash: number as u64, scale: 1_000_003, unfinished: 0 },
            None => Trace { unfinished: 1, ..Trace::default() },
        });
    }

    fn closing_rows(&self, trace: &Trace, ending: Ending, rows: &mut Rows) {
        rows.empty().text(&format!("{ending:?}")).number(trace.hash);
        if self.has_spare_column {
            rows.empty();
        }
        rows.end();
    }
}

impl Census {
    pub fn with_hard(hard: &[usize]) -> Self {
        Self { hard: hard.to_vec(), ..Self::default() }
    }

    pub fn finished(&self) -> usize {
        self.finished_tasks.load(Ordering::Relaxed)
    }

    /// The output and the tally of a run that must succeed.
    #[track_caller]
    pub fn run(&self, source: Source<()>, options: &Options) -> (String, Trace) {
        let trace = try_run(self, source, options).unwrap();
        (written(options), trace)
    }

    /// The same, for a plain run on one thread.
    pub fn expected(&self, source: Source<()>, like: &Options) -> (String, Trace) {
        let directory = tempfile::tempdir().unwrap();
        self.run(
            source,
            &Options { threads: 1, format: like.format, timeout: like.timeout, ..to(directory.path(), "x") },
        )
    }
}

pub fn try_run(census: &Census, source: Source<()>, options: &Options) -> Result<Trace, Error> {
    matcher_sweep::run(census, source, options, |_| Ok(()))
}

pub fn to(directory: &Path, name: &str) -> Options {
    Options { output: Some(directory.join(name)), threads: 3, ..Options::default() }
}

pub fn written(options: &Options) -> String {
    std::fs::read_to_string(options.output.as_ref().unwrap()).unwrap_or_default()
}

/// A star whose leaves spell `index` in binary.
pub fn graph(index: usize) -> Graph {
    Graph::from_edges(21, (0..20).filter(|bit| index >> bit & 1 == 1).map(|bit| (bit, 20)))
}

fn index_of(graph: &Graph) -> usize {
    graph.neighbours(20).map(|bit| 1 << bit).sum()
}

pub fn lines(indices: impl IntoIterator<Item = usize>) -> String {
    indices.into_iter().map(|index| graph(index).to_graph6() + "\n").collect()
}

pub fn read(input: impl io::Read + Send + 'static) -> Source<()> {
    Source::new(Reader::new(input, InputFormat::default()).batches().map(|batch| match batch {
        Ok(records) => Ok(Chunk::records((), "input".into(), records)),
        Err(cause) => Err(Error::input("input", cause)),
    }))
}

pub fn records(count: usize) -> Source<()> {
    read(io::Cursor::new(lines(0..count)))
}

/// The same graphs as [`records`], in chunks of 0 to 22.
pub fn members(count: usize) -> Source<()> {
    let chunks = (0..).scan(0, move |start, chunk: usize| {
        let range = *start..count.min(*start + chunk * 7 % 23);
        *start = range.end;
        (range.start < count).then(|| Ok(Chunk::members((), || range.map(graph))))
    });
    Source::new(chunks)
}

/// Waits for something that another thread is about to do.
#[track_caller]
pub fn until(condition: impl Fn() -> bool) {
    let is_met = (0..20_000).any(|_| {
        std::thread::sleep(Duration::from_millis(1));
        condition()
    });
    assert!(is_met, "it never happened");
}
