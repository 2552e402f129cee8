//! Time-outs, real signals, resuming and shards.

use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::tempdir;

use crate::support::{Ran, Run, matcher, until, verify};

/// An easy graph on each side of one that no search will finish.
fn sandwich() -> String {
    format!("Bw\n{}EkSg\n", matcher("generate grid:17x19").ok())
}

const HARD_GAME: &str = "--game stripe --initiator min";

fn read(directory: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(directory.as_ref().join(name)).unwrap_or_default()
}

#[test]
fn a_time_out_gives_bounds_and_the_sweep_goes_on() {
    let ran = matcher(&format!("solve {HARD_GAME} --timeout 0.1")).stdin(sandwich()).run();
    assert_eq!((ran.code, &*ran.stderr), (3, "3 graphs, 1 row unfinished\n"));
    let rows: Vec<Vec<_>> = ran.stdout.lines().map(|row| row.split(',').skip(5).collect()).collect();
    assert_eq!([&rows[0], &rows[1], &rows[3]], [&["value", "lower", "upper"], &["1"; 3], &["2"; 3]]);
    let [lower, upper] = [1, 2].map(|cell| rows[2][cell].parse::<usize>().unwrap());
    assert!(rows[2][0].is_empty() && lower < upper && upper <= 17 * 19 / 3);
}

#[test]
fn an_undecided_graph_is_named_and_counted_apart() {
    for flags in ["--where value==stripe_max --format graph6", "--count-by value"] {
        let ran = matcher(&format!("solve {HARD_GAME} --timeout 0.1 {flags}")).stdin(sandwich()).run();
        assert_eq!(ran.code, 3);
        assert!(ran.stderr.contains(sandwich().lines().nth(1).unwrap()) && ran.stderr.ends_with(", 1 undecided\n"));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_every_finished_row() {
    use std::os::unix::process::ExitStatusExt;
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let directory = tempdir().unwrap();
        let mut child = matcher(&format!("solve {HARD_GAME} --output out.csv")).dir(&directory).spawn();
        let mut input = child.stdin.take().unwrap();
        input.write_all(sandwich().as_bytes()).unwrap();
        until(|| read(&directory, "out.csv").contains("Bw,"));
        crate::support::shell(&format!("kill -{name} {}", child.id())).ok();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert!(read(&directory, "out.csv.sweep").contains("\"entry\""));
        let rows = read(&directory, "out.csv");
        assert!(rows.lines().skip(1).all(|row| ["Bw,3,3,stripe,min,1", "EkSg,6,7,stripe,min,2"].contains(&row)));
    }
}

#[test]
fn a_sweep_that_is_killed_again_and_again_gives_the_same_bytes() {
    let trees = matcher("generate tree:3..13").ok();
    for (command, flags) in
        [(matcher as fn(&str) -> Run, "solve"), (matcher, "solve --count-by order,value"), (verify, "--input -")]
    {
        let directory = tempdir().unwrap();
        let resume = |threads| command(&format!("{flags} --output out --resume --threads {threads}")).dir(&directory);
        for quarter in 1..4 {
            let entries = || read(&directory, "out.sweep").matches("\"entry\"").count();
            let (before, mut child) = (entries(), resume(quarter).spawn());
            child.stdin.as_mut().unwrap().write_all(&trees.as_bytes()[..trees.len() * quarter / 4]).unwrap();
            until(|| entries() > before);
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let (resumed, whole) = (resume(2).stdin(&trees).run(), command(flags).stdin(&trees).run());
        assert!(Ran { stdout: read(&directory, "out"), ..resumed } == whole, "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn a_sweep_survives_a_full_disk() {
    let directory = tempdir().unwrap();
    let command = "matcher solve --family tree:12 --output out.csv --resume";
    let shell = |line: &str| crate::support::shell(line).dir(&directory);
    assert!(shell(&format!("trap '' XFSZ; ulimit -f 40; {command}")).refused().contains("out.csv"));
    shell(command).ok();
    assert!(read(&directory, "out.csv") == matcher("solve --family tree:12").ok());
}

#[test]
fn a_change_beyond_the_point_reached_is_still_different_input() {
    let directory = tempdir().unwrap();
    let resume = |graphs: &str| {
        fs::write(directory.path().join("in.g6"), graphs).unwrap();
        matcher("solve in.g6 --output out.csv --resume").dir(&directory).refused()
    };
    assert!(resume("Bw\nB\n").contains("line 2"));
    assert!(resume("Bw\nEkSg\n").contains("different input"));
}

#[test]
fn merged_shards_give_the_unsharded_rows_summary_and_exit_code() {
    for (command, flags) in [
        (matcher as fn(&str) -> Run, "solve --family tree:3..11 --with line"),
        (matcher, "solve --family mop:3..10 --where 1/(size-7)>0 --count-by order,game,value --format json"),
        (matcher, "solve --family connected:6 --where stripe_max<packing --format graph6"),
        (matcher, "solve --family tree:4..12 --game star --minimise value/packing --by order --examples 2"),
        (matcher, "solve --family tree:7 --with line,r=-1/3,girth --format json"),
        (matcher, "generate tree:14"),
        (verify, "--family grid2,tree --max-m 7 --max-n 9"),
        (verify, "--family comb --max-m 2 --format table"),
    ] {
        let directory = tempdir().unwrap();
        for shard in 0..3 {
            command(&format!("{flags} --shard {shard}/3 --output {shard}")).dir(&directory).ok();
        }
        assert_eq!(matcher("merge 2 0 0.sweep 1").dir(&directory).run(), command(flags).run(), "{flags}");
        assert!(matcher("merge 0 2").dir(&directory).refused().contains("missing: 1/3"));
        assert!(matcher("merge 0 1 2 --force --output 1").dir(&directory).refused().contains("one of the inputs"));
    }
}

#[test]
fn a_merge_carries_timed_out_rows_through() {
    let directory = tempdir().unwrap();
    let shard =
        |flags: &str| matcher(&format!("solve {HARD_GAME} {flags}")).dir(&directory).stdin(sandwich()).run().code;
    assert_eq!([shard("--shard 0/2 --output 0"), shard("--shard 1/2 --output 1 --timeout 0.05")], [0, 3]);
    let merged = matcher("merge 0 1").dir(&directory).run();
    assert_eq!((merged.code, &*merged.stderr), (3, "3 graphs, 1 row unfinished\n"));
    assert!(merged.stdout.ends_with("\nEkSg,6,7,stripe,min,2,2,2\n"));
}

/// The sample was written by the first release. Never regenerate it: users keep such files.
#[test]
fn sweeps_stored_in_format_1_still_merge_and_resume() {
    let directory = tempdir().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/sweep-1")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), directory.path().join(file.file_name())).unwrap();
    }
    let (solve, run) = ("solve graphs.g6 --game star", |line: &str| matcher(line).dir(&directory).run());
    assert_eq!(run("merge solve.0 solve.1").stderr, "3 graphs, 2 rows unfinished\n");
    run(&format!("{solve} --shard 1/2 --output solve.1 --resume")).ok();
    assert_eq!(run("merge solve.0 solve.1"), run(solve));
    let counts = "solve --family mop:9 --game star --initiator min --count-by value --shard 0/2 --output counts.0";
    run(&format!("{counts} --resume")).ok();
    verify("--claim comb-sharp --max-m 2 --shard 0/2 --output verify.0 --resume").dir(&directory).ok();
    assert_eq!(run("merge counts.0 counts.1").ok(), "value,count\n2,21\n3,6\n");
    assert!(run("merge verify.0 verify.1").ok().contains("comb-sharp,comb,2,"));
}
