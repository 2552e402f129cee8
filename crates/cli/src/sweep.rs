//! Sweeps, with their notes and progress on standard error.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use matcher_core::Bounds;
use matcher_sweep::{Error, Event, Options, Progress, Shards, Source, Sweep};

use crate::exit::say;

/// Work that is over sooner than this is not worth showing.
const DELAY: Duration = Duration::from_millis(400);

/// Does `sweep` to every graph of `source`, writes its rows, and gives its tally.
pub fn run<S: Sweep>(sweep: &S, source: Source<S::Tag>, options: &Options) -> Result<S::Tally, Error> {
    matcher_sweep::run(sweep, source, options, listener(options))
}

/// Writes what the unsharded `sweep` would have written, and gives its tally.
pub fn merge<S: Sweep>(sweep: &S, shards: Shards, options: &Options) -> Result<S::Tally, Error> {
    shards.merge(sweep, options, listener(options))
}

/// Prints a sweep's notes, and keeps a progress line on a terminal, out of the way of its rows.
pub fn listener(options: &Options) -> impl FnMut(Event) -> io::Result<()> + use<> {
    let shares_terminal = options.writes_to_stdout() && io::stdout().is_terminal();
    let (is_shown, began, mut bar) = (io::stderr().is_terminal(), Instant::now(), None);
    move |event| {
        match event {
            Event::Rows(_) if shares_terminal => bar = None,
            Event::Note(note) => {
                bar = None;
                say(note);
            }
            Event::Progress(Progress { graphs, total, slowest }) if is_shown && began.elapsed() > DELAY => {
                let bar = bar.get_or_insert_with(|| new_bar(total).with_position(graphs).with_elapsed(began.elapsed()));
                bar.set_position(graphs);
                bar.set_message(slowest.filter(|&(_, elapsed)| elapsed > DELAY).map_or(String::new(), describe));
            }
            _ => {}
        }
        Ok(())
    }
}

fn describe((Bounds { lower, upper }, elapsed): (Bounds, Duration)) -> String {
    format!("value between {lower} and {upper} after {} s", elapsed.as_secs())
}

/// A progress line that is cleared when it is dropped.
fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:20} {human_pos}/{human_len} graphs, {elapsed}  {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} graphs, {elapsed}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
