use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use matcher_output::Format;
use matcher_sweep::{Chunk, Options, Shards, Source};
use tempfile::tempdir;

use crate::census::{Census, graph, lines, members, read, records, to, try_run, written};

fn shard(directory: &Path, index: usize, count: usize) -> Options {
    let shard = format!("{index}/{count}").parse().ok();
    Options {
        shard,
        resume: true,
        timeout: Some(Duration::from_millis(2)),
        ..to(directory, &format!("{index}of{count}"))
    }
}

fn run(census: &Census, source: Source<()>, options: &Options) -> PathBuf {
    census.run(source, options);
    options.output.clone().unwrap()
}

#[test]
fn shards_are_balanced_and_merge_into_the_unsharded_output() {
    for (graphs, count, source) in
        [(2, 3, records as fn(_) -> _), (2_000, 3, records), (60, 4, members), (4_000, 2, members)]
    {
        let directory = tempdir().unwrap();
        let mut paths = Vec::new();
        for index in (0..count).rev() {
            let census = Census::with_hard(&[1]);
            paths.push(run(&census, source(graphs), &shard(directory.path(), index, count)));
            assert!(census.finished().abs_diff(2 * graphs / count) <= 4 + graphs / 20, "{index}/{count} of {graphs}");
        }
        let options = Options { timeout: Some(Duration::from_millis(2)), ..to(directory.path(), "merged") };
        let trace = Shards::open(&paths).unwrap().merge(&Census::default(), &options, |_| Ok(())).unwrap();
        assert_eq!((written(&options), trace), Census::with_hard(&[1]).expected(source(graphs), &options));
    }
}

#[test]
fn resumed_shards_of_any_format_merge_into_any_other() {
    let formats = [Format::Csv, Format::Json, Format::Table].map(Some);
    let census = |hard| Census { label: "-\"é\"; \\", ..Census::with_hard(hard) };
    for stored in formats {
        let directory = tempdir().unwrap();
        let paths = [0, 1].map(|index| {
            let options = Options { format: stored, ..shard(directory.path(), index, 2) };
            run(&census(&[5, 6, 20]), members(30), &options);
            run(&census(&[]), members(30), &options)
        });
        for format in formats {
            let options = Options { format, force: true, ..to(directory.path(), "merged") };
            let trace = Shards::open(&paths).unwrap().merge(&census(&[]), &options, |_| Ok(())).unwrap();
            assert_eq!((written(&options), trace), census(&[]).expected(members(30), &options));
        }
    }
}

#[test]
fn a_shard_generates_little_more_than_its_share_of_a_large_family() {
    let (directory, generated) = (tempdir().unwrap(), Arc::new(AtomicUsize::new(0)));
    let counters = std::iter::repeat_n(Arc::clone(&generated), 2_000);
    let chunks =
        counters.map(|counter| Ok(Chunk::members((), move || [graph(counter.fetch_add(1, Ordering::Relaxed))])));
    run(&Census::default(), Source::new(chunks), &shard(directory.path(), 1, 4));
    assert!((500..560).contains(&generated.load(Ordering::Relaxed)));
}

#[test]
fn only_the_complete_set_of_one_sweep_merges() {
    let (directory, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let good = |index| run(&Census::default(), records(20), &shard(directory.path(), index, 2));
    let refuses = |paths: &[PathBuf], cause: &str| {
        let error = Shards::open(paths).err().expect(cause);
        assert!(error.to_string().contains(cause), "{error}");
    };
    let other = |count| Options { resume: false, force: true, ..shard(elsewhere.path(), 1, count) };
    refuses(&[good(1)], "1 of 2 shards missing: 0/2");
    refuses(&[good(0), good(1), good(0)], "shard 0/2 is repeated");
    refuses(&[good(0), run(&Census::default(), records(20), &other(3))], "one of 3 shards, not 2");
    refuses(&[good(0), run(&Census { label: "new", ..Census::default() }, records(20), &other(2))], "it has label");
    refuses(&[good(0), run(&Census::default(), read(Cursor::new(lines(1..21))), &other(2))], "different input");

    fs::remove_file(other(2).output.unwrap()).unwrap();
    try_run(&Census::default(), read(Cursor::new(lines(0..9) + "B\n")), &other(2)).unwrap_err();
    refuses(&[good(0), other(2).output.unwrap()], "interrupted");
    let path = good(1);
    let rows = fs::read_to_string(&path).unwrap();
    fs::write(&path, &rows[..rows.len() / 2]).unwrap();
    refuses(&[good(0), path.clone()], "cut short");
    fs::write(&path, rows.replace(",,7", ",,8")).unwrap();
    refuses(&[good(0), path.clone()], "has been changed");
    fs::remove_file(path.with_added_extension("sweep")).unwrap();
    refuses(&[good(0), path], "is missing");
}

#[test]
fn a_journal_that_has_lost_an_entry_does_not_merge_until_it_is_resumed() {
    let (directory, census) = (tempdir().unwrap(), Census::default());
    let options = |index| Options { format: Some(Format::Table), ..shard(directory.path(), index, 2) };
    let paths = [0, 1].map(|index| run(&census, members(60), &options(index)));
    let journal = paths[1].with_added_extension("sweep");
    let text = fs::read_to_string(&journal).unwrap();
    for entry in text.split_inclusive('\n').filter(|line| line.starts_with(r#"{"entry""#)) {
        fs::write(&journal, text.replace(entry, "")).unwrap();
        assert!(Shards::open(&paths).err().unwrap().to_string().contains("no entry for some graphs"));
        run(&census, members(60), &options(1));
        assert!(Shards::open(&paths).is_ok());
    }
}
