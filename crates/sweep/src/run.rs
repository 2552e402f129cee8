//! The two ways to run a sweep: for its caller, or onto an output.

use std::io::{self, Write};
use std::time::Duration;

use matcher_core::Bounds;
use matcher_output::{Format, Printer, Rows};

use crate::engine::{Step, drive};
use crate::store::{End, JournaledOutput};
use crate::{Ending, Error, Options, Source, Sweep, Tally};

/// What a sweep hands its caller, on the caller's thread. An error from the caller ends the sweep.
pub enum Event<'a> {
    /// The next rows. If the sweep writes them, it has yet to.
    Rows(&'a Rows),
    /// A line for the user, apart from the rows.
    Note(&'a str),
    /// It comes about ten times a second.
    Progress(Progress),
}

/// How far a sweep has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The graphs done, in this run and earlier ones.
    pub graphs: u64,
    /// How many there are, if the source knows.
    pub total: Option<u64>,
    /// The bounds so far of the search that has run longest, and for how long; see [`Options::reports_bounds`].
    pub slowest: Option<(Bounds, Duration)>,
}

/// Does `sweep` to every graph of `source`, hands `listen` its [typed](Rows::typed) rows in the source's order, and
/// gives its tally. It writes nothing. After an interruption there may be gaps among the last rows.
pub fn stream<S: Sweep>(
    sweep: &S,
    source: Source<S::Tag>,
    options: &Options,
    mut listen: impl FnMut(Event) -> io::Result<()>,
) -> Result<S::Tally, Error> {
    let (mut rows, mut tally) = (Rows::typed(&sweep.columns()), S::Tally::default());
    drive(sweep, source, options, rows.clone(), None, |step| {
        announce(&step, &mut listen)?;
        if let Step::Done(segment) = step {
            tally.merge(segment.page.tally);
        }
        Ok(())
    })?;
    sweep.closing_rows(&tally, Ending::Complete, &mut rows);
    listen(Event::Rows(&rows))?;
    Ok(tally)
}

/// Does `sweep` to every graph of `source`, writes its rows in the source's order, and gives its tally.
pub fn run<S: Sweep>(
    sweep: &S,
    source: Source<S::Tag>,
    options: &Options,
    mut listen: impl FnMut(Event) -> io::Result<()>,
) -> Result<S::Tally, Error> {
    let (blank, mut has_results) = (Rows::new(options.format(), &sweep.columns()), false);
    // A journal has to hold the rows of a table itself, so a table gets one only on request.
    let wants_journal = !options.format().is_laid_out() || options.resume || options.shard.is_some();
    if let Some(path) = options.output_file().filter(|_| wants_journal) {
        let (mut output, earlier) = JournaledOutput::open(path, sweep, options, &mut listen)?;
        let outcome = drive(sweep, source, options, blank, Some(earlier), |step| {
            announce(&step, &mut listen)?;
            has_results |= matches!(step, Step::Done(_));
            output.take(step)
        });
        let (_, outcome) = ending(outcome, has_results)?;
        let tally = output.close(outcome.as_ref().ok().copied(), &mut listen)?;
        return outcome.map(|_| tally);
    } else if options.resume {
        return Err(Error::Mismatch("--resume needs --output and a file".into()));
    }

    let (mut printer, mut tally) = (options.printer(sweep.columns())?, S::Tally::default());
    let outcome = drive(sweep, source, options, blank, None, |step| {
        if let Step::Tick(_) = step {
            printer.show()?;
        }
        announce(&step, &mut listen)?;
        if let Step::Done(segment) = step {
            has_results = true;
            printer.print(&segment.page.rows)?;
            tally.merge(segment.page.tally);
        }
        Ok(())
    });
    let (ending, outcome) = ending(outcome, has_results)?;
    print_closing(sweep, &tally, ending, &mut printer, |rows| listen(Event::Rows(rows)))?;
    if ending == Ending::Complete { printer.finish() } else { printer.finish_early() }?;
    outcome.map(|_| tally)
}

/// Prints what follows the last task's rows, and whatever is held back.
pub(crate) fn print_closing<S: Sweep>(
    sweep: &S,
    tally: &S::Tally,
    ending: Ending,
    printer: &mut Printer<impl Write>,
    announce: impl FnOnce(&Rows) -> io::Result<()>,
) -> io::Result<()> {
    let mut rows = printer.rows();
    sweep.closing_rows(tally, ending, &mut rows);
    announce(&rows)?;
    printer.print(&rows)?;
    let text = if printer.format() == Format::Table { sweep.closing_text(tally, ending) } else { String::new() };
    printer.print_text(&text)
}

/// How to close the output, with the `outcome` to give afterwards; or else the error that leaves nothing to close.
fn ending(outcome: Result<End, Error>, has_results: bool) -> Result<(Ending, Result<End, Error>), Error> {
    match outcome {
        Ok(_) => Ok((Ending::Complete, outcome)),
        Err(Error::Input(_) | Error::Interrupted) if has_results => Ok((Ending::Cut, outcome)),
        Err(error) => Err(error),
    }
}

fn announce<T>(step: &Step<T>, listen: &mut impl FnMut(Event) -> io::Result<()>) -> io::Result<()> {
    match step {
        Step::Tick(progress) => listen(Event::Progress(*progress)),
        Step::Done(segment) => {
            segment.page.notes.iter().try_for_each(|note| listen(Event::Note(note)))?;
            listen(Event::Rows(&segment.page.rows))
        }
    }
}
