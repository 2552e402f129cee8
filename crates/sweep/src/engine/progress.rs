//! The progress line on a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use matcher_core::{Bounds, Budget};

/// Work that is over sooner than this is not worth showing.
const DELAY: Duration = Duration::from_millis(400);

pub struct Progress {
    is_shown: bool,
    began: Instant,
    total: Option<u64>,
    graphs: AtomicU64,
    /// Each lives as long as the budget that reports to it.
    searches: Mutex<Vec<Weak<Search>>>,
    bar: OnceLock<ProgressBar>,
}

struct Search {
    began: Instant,
    bounds: Mutex<Option<Bounds>>,
}

impl Progress {
    pub fn new(graphs: u64, total: Option<u64>) -> Self {
        let (is_shown, began) = (io::stderr().is_terminal(), Instant::now());
        Self { is_shown, began, total, graphs: graphs.into(), searches: Mutex::default(), bar: OnceLock::new() }
    }

    pub fn advance(&self, graphs: u64) {
        self.graphs.fetch_add(graphs, Ordering::Relaxed);
    }

    /// Makes `budget` report its bounds here.
    pub fn observe(&self, budget: Budget, began: Instant) -> Budget {
        if !self.is_shown {
            return budget;
        }
        let search = Arc::new(Search { began, bounds: Mutex::default() });
        let mut searches = self.searches.lock().expect("no panic while locked");
        searches.retain(|search| search.strong_count() > 0);
        searches.push(Arc::downgrade(&search));
        budget.with_observer(move |bounds| *search.bounds.lock().expect("no panic while locked") = Some(bounds))
    }

    pub fn draw(&self) {
        if self.is_shown && self.began.elapsed() > DELAY {
            let graphs = self.graphs.load(Ordering::Relaxed);
            let bar = self.bar.get_or_init(|| new_bar(graphs, self.total));
            bar.set_position(graphs);
            bar.set_message(self.slowest_search().unwrap_or_default());
        }
    }

    /// Runs `print` with the line out of its way.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn slowest_search(&self) -> Option<String> {
        let search = self.searches.lock().ok()?.iter().find_map(Weak::upgrade)?;
        let (Bounds { lower, upper }, elapsed) = ((*search.bounds.lock().ok()?)?, search.began.elapsed());
        (elapsed > DELAY).then(|| format!("value between {lower} and {upper} after {} s", elapsed.as_secs()))
    }
}

fn new_bar(graphs: u64, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:20} {human_pos}/{human_len} graphs, {elapsed}  {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} graphs, {elapsed}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_position(graphs).with_elapsed(DELAY).with_finish(ProgressFinish::AndClear)
}
