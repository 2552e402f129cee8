use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use matcher_output::Format;
use matcher_sweep::{Options, Source};
use tempfile::tempdir;

use crate::census::{Census, lines, members, read, records, to, try_run, written};

const BRIEF: Option<Duration> = Some(Duration::from_millis(2));

fn resuming(directory: &Path) -> Options {
    Options { resume: true, ..to(directory, "out") }
}

fn files(directory: &Path) -> [Vec<u8>; 2] {
    ["out", "out.sweep"].map(|name| fs::read(directory.join(name)).unwrap())
}

#[test]
fn only_unfinished_tasks_are_retried_in_every_format() {
    for (format, source) in [(Format::Csv, records as fn(_) -> _), (Format::Json, members), (Format::Table, records)] {
        let directory = tempdir().unwrap();
        let options = Options { format: Some(format), timeout: BRIEF, ..resuming(directory.path()) };
        assert_eq!(Census::with_hard(&[0, 1, 2, 150, 299]).run(source(300), &options).1.unfinished, 5);
        let partly = Census::with_hard(&[1, 299]);
        assert_eq!(partly.run(source(300), &options), Census::with_hard(&[1, 299]).expected(source(300), &options));
        assert_eq!(partly.finished(), 3);
        for retried in [2, 0] {
            let census = Census::default();
            assert_eq!(census.run(source(300), &options), Census::default().expected(source(300), &options));
            assert_eq!(census.finished(), retried);
        }
        assert_eq!(directory.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn either_file_may_be_torn_anywhere() {
    let formats = [Format::Csv, Format::Json, Format::Table];
    for (format, hard) in formats.into_iter().flat_map(|format| [(format, &[][..]), (format, &[2, 3, 7])]) {
        let directory = tempdir().unwrap();
        let options = Options { format: Some(format), timeout: BRIEF, ..resuming(directory.path()) };
        Census::with_hard(hard).run(records(10), &options);
        let ([output, journal], expected) =
            (files(directory.path()), Census::default().expected(records(10), &options));
        let cuts = |length: usize| (0..length).step_by(length / 5).chain([length - 1, length]);
        let (line, entries) =
            (|bytes: &[u8]| bytes.iter().position(|&byte| byte == b'\n').unwrap(), journal.len() - 100);
        let last_row = output[..output.len() - 1].iter().rposition(|&byte| byte == b'\n').unwrap();
        for (output_cut, journal_cut) in cuts(output.len()).flat_map(|o| cuts(journal.len()).map(move |j| (o, j))) {
            // The journal's header is written before any output, and every entry before what closes the output.
            let is_closed = output_cut > if format == Format::Table { 0 } else { last_row };
            if output_cut == 0 || journal_cut > if is_closed { entries } else { line(&journal) } {
                fs::write(directory.path().join("out"), &output[..output_cut]).unwrap();
                fs::write(directory.path().join("out.sweep"), &journal[..journal_cut]).unwrap();
                let resumed =
                    try_run(&Census::default(), records(10), &options).map(|trace| (written(&options), trace));
                assert_eq!(resumed.as_ref().ok(), Some(&expected), "{format} {output_cut} {journal_cut} {resumed:?}");
            }
        }
    }
}

#[test]
fn a_users_changes_are_refused_whether_the_sweep_had_closed_or_crashed() {
    let changes: [fn(&str) -> String; 6] = [
        |rows| rows.to_owned() + "checked by hand\n",
        |rows| rows.to_owned() + "x",
        |rows| rows.replacen("77", "78", 1),
        |rows| rows.replacen("77", "", 1).replacen("78", "a note", 1),
        |rows| rows.lines().take(1).chain(["Bw,mine,3\n"]).collect::<Vec<_>>().join("\n"),
        |rows| rows.lines().step_by(2).map(|row| row.to_owned() + "\n").collect(),
    ];
    for format in [Format::Csv, Format::Json, Format::Table] {
        let directory = tempdir().unwrap();
        let options = || Options { format: Some(format), ..resuming(directory.path()) };
        let expected = Census::default().run(records(50), &options());
        let journal = fs::read_to_string(directory.path().join("out.sweep")).unwrap();
        let all = journal.lines().count();
        for (change, kept) in changes.iter().flat_map(|change| [1, all - 1, all].map(|kept| (change, kept))) {
            let before = [change(&expected.0), journal.split_inclusive('\n').take(kept).collect()];
            fs::write(directory.path().join("out"), &before[0]).unwrap();
            fs::write(directory.path().join("out.sweep"), &before[1]).unwrap();
            let error = try_run(&Census::default(), records(50), &options()).expect_err(&before[0]);
            assert!(error.to_string().contains("no longer the file"), "{error}");
            assert!(files(directory.path()) == before.map(String::into_bytes));
            assert_eq!(Census::default().run(records(50), &Options { force: true, ..options() }), expected);
        }
    }
}

#[test]
fn a_file_is_replaced_only_by_a_complete_sweep() {
    let directory = tempdir().unwrap();
    let force = |resume| Options { force: true, resume, ..to(directory.path(), "out") };
    fs::write(directory.path().join("out"), "precious").unwrap();
    try_run(&Census::default(), read(Cursor::new(lines(0..30) + "B\n")), &force(false)).unwrap_err();
    assert_eq!(written(&force(false)), "precious");
    let error = try_run(&Census::default(), records(50), &resuming(directory.path())).unwrap_err();
    assert!(error.to_string().contains("--force carries on"), "{error}");

    let census = Census::default();
    assert_eq!(census.run(records(50), &force(true)), Census::default().expected(records(50), &force(true)));
    assert_eq!((census.finished(), directory.path().read_dir().unwrap().count()), (40, 2));
}

#[test]
fn a_pipe_that_ended_early_may_go_on() {
    let directory = tempdir().unwrap();
    let (options, census) = (resuming(directory.path()), Census::default());
    Census::default().run(records(20), &options);
    assert_eq!(census.run(records(50), &options), Census::default().expected(records(50), &options));
    assert_eq!(census.finished(), 60);
}

#[test]
fn a_crash_in_a_rewrite_loses_nothing_and_leaves_no_litter() {
    let directory = tempdir().unwrap();
    let (options, path) =
        (Options { timeout: BRIEF, ..resuming(directory.path()) }, |name| directory.path().join(name));
    Census::with_hard(&[0]).run(records(10), &options);
    let [_, old_journal] = files(directory.path());
    let expected = Census::default().run(records(10), &options);
    fs::rename(path("out.sweep"), path("out.sweep-next")).unwrap();
    fs::write(path("out.sweep"), old_journal).unwrap();
    let census = Census::default();
    assert_eq!((census.run(records(10), &options), census.finished()), (expected, 0));
    for name in ["out.sweep-next-rows", "out.sweep-next"] {
        fs::write(path(name), "half").unwrap();
    }
    census.run(records(10), &options);
    assert_eq!((census.finished(), directory.path().read_dir().unwrap().count()), (0, 2));
}

#[test]
fn a_column_with_a_stand_in_may_come_and_go() {
    let directory = tempdir().unwrap();
    let options = Options { timeout: BRIEF, ..resuming(directory.path()) };
    let census = |has_spare_column, hard| Census { label: "=a,\"b\"", has_spare_column, ..Census::with_hard(hard) };
    for (has_spare_column, hard) in [(false, &[3, 4][..]), (true, &[4]), (false, &[])] {
        let expected = census(has_spare_column, hard).expected(records(9), &options);
        assert_eq!(census(has_spare_column, hard).run(records(9), &options), expected);
    }
    assert!(written(&options).contains(r#","'=a,""b""",17"#));
}

#[test]
fn another_question_or_input_is_refused_and_nothing_changes() {
    let directory = tempdir().unwrap();
    let same = || resuming(directory.path());
    Census::default().run(records(50), &same());
    let before = files(directory.path());
    let refuses = |label, source: Source<()>, options: Options, cause: &str| {
        let error = try_run(&Census { label, ..Census::default() }, source, &options).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(files(directory.path()) == before, "{error}");
    };
    refuses("new", records(50), same(), r#"it has label "", not "new""#);
    refuses("", records(50), Options { format: Some(Format::Json), ..same() }, "it has format csv, not json");
    refuses("", records(50), Options { shard: "0/2".parse().ok(), ..same() }, "the whole sweep, not shard 0/2");
    refuses("", records(49), same(), "fewer graphs");
    refuses("", read(Cursor::new(lines((0..50).rev()))), same(), "are not the same");
    refuses("", records(50), Options { resume: false, ..same() }, "--force replaces it");
}

#[test]
fn a_file_that_the_sweep_did_not_write_is_not_overwritten() {
    let directory = tempdir().unwrap();
    let (options, thesis) = (resuming(directory.path()), "my thesis\n".repeat(99));
    for cause in ["it has no journal", "no longer the file that the sweep wrote"] {
        fs::write(directory.path().join("out"), &thesis).unwrap();
        let error = try_run(&Census::default(), records(5), &options).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(written(&options), thesis);
        Census::default().run(records(5), &Options { force: true, ..resuming(directory.path()) });
    }
    fs::write(directory.path().join("new.sweep"), &thesis).unwrap();
    let error = try_run(&Census::default(), records(5), &to(directory.path(), "new")).unwrap_err();
    assert!(error.to_string().contains("not the journal of a sweep"), "{error}");
}

#[test]
fn a_journal_of_another_version_is_refused() {
    let directory = tempdir().unwrap();
    Census::default().run(records(5), &resuming(directory.path()));
    let journal = directory.path().join("out.sweep");
    fs::write(&journal, fs::read_to_string(&journal).unwrap().replacen(":1,", ":2,", 1)).unwrap();
    let error = try_run(&Census::default(), records(5), &resuming(directory.path())).unwrap_err();
    assert!(error.to_string().contains("format version 1"), "{error}");
}
