use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use matcher_output::Cell;
use matcher_sweep::{Chunk, Error, Event, Options, Source};
use tempfile::tempdir;

use crate::census::{Census, graph, lines, members, read, records, to, try_run, until, written};

fn tasks(output: &str) -> Vec<usize> {
    let rows = output.lines().skip(1).filter(|row| !row.starts_with(','));
    rows.filter_map(|row| row.rsplit(',').next()?.parse().ok()).collect()
}

#[test]
fn rows_and_tallies_come_in_input_order_on_any_number_of_threads() {
    let directory = tempdir().unwrap();
    let expected = Census::default().expected(records(9_000), &Options::default());
    assert_eq!(tasks(&expected.0), Vec::from_iter(0..18_000));
    for threads in [2, 7] {
        let options = Options { threads, force: true, ..to(directory.path(), "out") };
        assert_eq!(Census::default().run(records(9_000), &options), expected);
        assert_eq!(Census::default().run(members(9_000), &options), expected);
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 1, "a finished sweep leaves no journal");
}

#[test]
fn a_bad_line_stops_the_sweep_after_every_earlier_row() {
    let directory = tempdir().unwrap();
    let (options, input) = (to(directory.path(), "out"), lines(0..5_000) + "B\n" + &lines(0..5_000) + "C\n");
    let error = try_run(&Census::default(), read(io::Cursor::new(input)), &options).unwrap_err();
    assert!(error.to_string().starts_with("input: line 5001:"), "{error}");
    assert_eq!(tasks(&written(&options)), Vec::from_iter(0..10_000));
}

#[test]
fn rows_appear_while_the_input_stays_open() {
    let directory = tempdir().unwrap();
    let (options, (reader, mut writer)) = (to(directory.path(), "out"), io::pipe().unwrap());
    thread::scope(|scope| {
        scope.spawn(|| Census::default().run(read(reader), &options));
        for index in 0..3 {
            writer.write_all(lines([index]).as_bytes()).unwrap();
            until(|| tasks(&written(&options)).len() == 2 * index + 2);
        }
        drop(writer);
    });
}

#[test]
fn a_hard_graph_holds_up_neither_earlier_rows_nor_later_work_and_a_stop_keeps_both() {
    let directory = tempdir().unwrap();
    let (options, census) = (to(directory.path(), "out"), Census::with_hard(&[700]));
    thread::scope(|scope| {
        let sweep = scope.spawn(|| try_run(&census, records(1_000), &options));
        until(|| tasks(&written(&options)).len() == 1_401 && census.finished() == 1_999);
        options.stop.store(true, Ordering::Relaxed);
        assert!(matches!(sweep.join().unwrap(), Err(Error::Interrupted)));
    });
    assert_eq!(tasks(&written(&options)), Vec::from_iter((0..2_000).filter(|&task| task != 1_401)));

    let (options, census) = (Options { resume: true, ..to(directory.path(), "out") }, Census::default());
    assert_eq!(census.run(records(1_000), &options), Census::default().expected(records(1_000), &options));
    assert_eq!(census.finished(), 1);
}

#[test]
fn a_sweep_goes_on_past_a_time_out() {
    let directory = tempdir().unwrap();
    let options = Options { timeout: Some(Duration::from_millis(60)), ..to(directory.path(), "out") };
    let (output, trace) = Census::with_hard(&[0, 300, 301]).run(members(500), &options);
    assert_eq!((trace.unfinished, tasks(&output).len(), output.lines().count()), (3, 997, 1_002));
}

#[test]
fn an_endless_source_is_not_read_far_beyond_a_hard_graph() {
    let directory = tempdir().unwrap();
    let (options, census, pulled) =
        (to(directory.path(), "out"), Census::with_hard(&[0]), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&pulled);
    let chunks = std::iter::repeat_with(move || {
        let index = counter.fetch_add(1, Ordering::Relaxed).min(1);
        Ok(Chunk::members((), move || [graph(index)]))
    });
    thread::scope(|scope| {
        scope.spawn(|| try_run(&census, Source::new(chunks), &options));
        until(|| {
            let before = pulled.load(Ordering::Relaxed);
            thread::sleep(Duration::from_millis(50));
            before > 1_000 && (before == pulled.load(Ordering::Relaxed) || before > 50_000)
        });
        options.stop.store(true, Ordering::Relaxed);
    });
    assert!(pulled.load(Ordering::Relaxed) < 50_000);
}

#[test]
#[should_panic = "divide by zero"]
fn a_panic_in_a_worker_is_passed_on() {
    let directory = tempdir().unwrap();
    let chunks = (0..9).map(|index| Ok(Chunk::members((), move || [graph(1 / (index as usize).abs_diff(5))])));
    let _ = try_run(&Census::default(), Source::new(chunks), &to(directory.path(), "out"));
}

#[test]
fn a_stream_hands_its_caller_typed_rows_in_order() {
    let (options, mut tasks) = (Options { threads: 3, ..Options::default() }, Vec::new());
    let trace = matcher_sweep::stream(&Census::default(), members(3_000), &options, |event| {
        if let Event::Rows(rows) = event {
            tasks.extend(rows.cells().map(|row| row[2].clone()));
        }
        Ok(())
    });
    assert_eq!(trace.unwrap(), Census::default().expected(members(3_000), &options).1);
    assert_eq!((tasks.len(), &tasks[..6_000]), (6_001, &*Vec::from_iter((0..6_000).map(Cell::Number))));
}

#[test]
fn an_error_from_the_caller_ends_a_hard_graph() {
    let give_up = |event: Event| if let Event::Progress(_) = event { Err(io::Error::other("enough")) } else { Ok(()) };
    let outcome = matcher_sweep::stream(&Census::with_hard(&[0]), records(9), &Options::default(), give_up);
    assert_eq!(outcome.unwrap_err().to_string(), "enough");
}

#[test]
fn a_stop_that_comes_with_new_input_ends_the_sweep() {
    struct Stopping(Arc<AtomicBool>);
    impl io::Read for Stopping {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.store(true, Ordering::Relaxed);
            lines(0..9).as_bytes().read(buffer)
        }
    }
    let options = Options::default();
    let outcome = matcher_sweep::stream(&Census::default(), read(Stopping(options.stop.clone())), &options, |_| Ok(()));
    assert!(matches!(outcome, Err(Error::Interrupted)));
}
