//! Takes a sweep's results in order, and closes it.

use std::io::{self, Write};

use super::recorder::Recorder;
use super::{End, Past};
use crate::engine::Segment;
use crate::{Ending, Error, Format, Options, Output, Printer, Sweep, Tally};

pub struct Ledger<'a, S: Sweep> {
    sweep: &'a S,
    book: Book<S::Tally>,
    is_blank: bool,
}

enum Book<T> {
    /// Nothing is kept but the output itself.
    Stream(Box<Printer>, T),
    File(Box<Recorder<T>>),
}

impl<'a, S: Sweep> Ledger<'a, S> {
    /// Opens the output. The past is `None` if the sweep has no journal.
    pub fn open(sweep: &'a S, options: &Options) -> Result<(Self, Option<Past>), Error> {
        // A journal has to hold a table's rows itself, so a table gets one only on request.
        let is_worth_storing = options.format() != Format::Table || options.resume || options.shard.is_some();
        let (book, past) = match options.output_file().filter(|_| is_worth_storing) {
            Some(path) => {
                let (recorder, past) = Recorder::open(path, sweep.question(), sweep.columns(), options)?;
                (Book::File(Box::new(recorder)), Some(past))
            }
            None if options.resume => return Err(Error::Mismatch("--resume needs --output and a file".into())),
            None => {
                let output = Output::open(options.output.as_deref(), options.force, &options.inputs)?;
                let printer = Printer::new(output, options.format(), sweep.columns());
                (Book::Stream(Box::new(printer), S::Tally::default()), None)
            }
        };
        Ok((Self { sweep, book, is_blank: true }, past))
    }

    pub fn accept(&mut self, segment: Segment<S::Tally>) -> io::Result<()> {
        self.is_blank = false;
        print_notes(&segment.page.notes);
        match &mut self.book {
            Book::Stream(printer, tally) => {
                tally.merge(segment.page.tally);
                printer.print(&segment.page.rows)
            }
            Book::File(recorder) => recorder.accept(segment),
        }
    }

    /// Call this several times a second.
    pub fn tick(&mut self) -> io::Result<()> {
        match &mut self.book {
            Book::Stream(printer, _) => printer.output.check_reader().and_then(|()| printer.show()),
            Book::File(recorder) => recorder.tick(),
        }
    }

    pub fn close(self, outcome: Result<End, Error>) -> Result<S::Tally, Error> {
        let end = match outcome {
            Ok(end) => Some(end),
            Err(Error::Input(_) | Error::Interrupted) if !self.is_blank => None,
            Err(error) => return Err(error),
        };
        let ending = if end.is_some() { Ending::Complete } else { Ending::Cut };
        let close = |tally: &S::Tally, printer: &mut Printer| self.sweep.close(tally, ending, printer);
        let tally = match self.book {
            Book::Stream(mut printer, tally) => {
                close(&tally, &mut printer)?;
                printer.finish()?;
                tally
            }
            Book::File(recorder) => recorder.close(end, close)?,
        };
        outcome.map(|_| tally)
    }
}

pub fn print_notes(notes: &[String]) {
    for note in notes {
        // A closed standard error is no reason to lose the rows.
        let _ = writeln!(io::stderr(), "{note}");
    }
}
