use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use clap::Parser;
use itertools::Itertools;
use matcher_cli::Exit;
use matcher_cli::commands::verify::{Args, run_on};
use matcher_core::Named;
use matcher_families::Family;
use matcher_verifier::{CLAIMS, Check, Claim, Over, Row, STRATEGIES, Term, Test, Verdict};

use crate::support::{Ran, matcher, verify};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn parse(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).into_deserialize().try_collect().unwrap()
}

fn rows(arguments: &str) -> Vec<Row> {
    parse(&verify(arguments).ok())
}

fn claims_with(rows: &[Row], verdict: Verdict) -> BTreeSet<&str> {
    rows.iter().filter(|row| row.verdict == verdict).map(|row| row.claim.as_str()).collect()
}

#[test]
fn the_two_row_grids_have_a_row_for_each_graph_and_game() {
    let ran = verify("--family grid2 --max-m 12").run();
    assert!(ran.stderr.contains("grid2 m = 1..12") && ran.stderr.contains("not a proof"), "{ran:?}");
    let csv = ran.ok();
    assert!(csv.starts_with("claim,family,m,order,graph6,game,initiator,value,expected,verdict,"));
    assert_eq!(parse(&csv).len(), 48);
    for row in parse(&csv) {
        let (m, rounds_down) = (row.m.unwrap(), row.game == "stripe" && row.initiator == "max");
        if m == 1 && !rounds_down {
            assert!(row.verdict == Verdict::NotApplicable && row.value == Some(0) && row.note.contains("no P3"));
        } else {
            let value = Some(if rounds_down { m / 2 } else { m.div_ceil(2) });
            assert_eq!((row.value, row.expected.parse().ok(), row.verdict), (value, value, Verdict::Holds));
        }
    }
    let table = verify("--family grid2 --max-m 3 --format table").ok();
    assert!(table.contains("  grid2   3      6           1         1           2         2  holds\n"), "{table}");
}

#[test]
fn every_claim_gets_its_verdict() {
    let rows = rows("--max-m 6 --max-n 6");
    assert_eq!(rows.iter().map(|row| &row.claim).unique().count(), CLAIMS.len());
    assert_eq!(claims_with(&rows, Verdict::Erratum), ["grid3-stripe", "rook-range"].into());
    assert_eq!(claims_with(&rows, Verdict::NeedsProof), ["grid3-epsilon"].into());
    assert_eq!(claims_with(&rows, Verdict::Holds).len(), CLAIMS.len() - 1);
    let errata = rows.iter().filter(|row| row.verdict == Verdict::Erratum);
    assert_eq!(
        errata.map(|row| (row.m.unwrap(), row.value.unwrap())).collect_vec(),
        [(2, 1), (6, 4), (6, 4), (6, 3), (6, 4)]
    );
}

#[test]
fn both_sides_of_an_iff_are_counted() {
    let rows = rows("--family tree --min-n 12 --max-n 12 --claim perfect-trees-d,perfect-trees-e,perfect-trees-f");
    let counts = rows.iter().map(|row| (row.graphs, row.perfect.unwrap(), row.members.unwrap()));
    assert_eq!(counts.collect_vec(), [(551, 2, 2), (551, 49, 49), (551, 42, 42)]);
}

#[test]
fn a_bound_counts_the_graphs_that_attain_it() {
    let row = rows("--claim tree-bound --min-n 9 --max-n 9").remove(0);
    let attaining = "solve --family tree:9 --game star --initiator max --format graph6 --where value==ceil(packing/2)";
    let attaining = matcher(attaining).ok();
    assert_eq!(row.attained, Some(attaining.lines().count() as u64));
    assert_eq!(Some(row.smallest.as_str()), attaining.lines().next());
    assert_eq!(
        Some(row.sharpest.as_str()),
        matcher("solve --format graph6 --where packing==3").stdin(attaining).ok().lines().next()
    );
}

#[test]
fn a_false_claim_is_refuted_with_its_first_counterexample() {
    static FALSE: &[Claim] = &[Claim {
        id: "false",
        statement: "a tree has stripe/min = μ",
        over: Over::Families(&[Family::Tree]),
        checks: &[Check::of(Named::StripeMin, &[Test::Is(Term::MuOver(1))])],
    }];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    let args = Args::parse_from(["verify", "--max-n", "6", "--output", path.to_str().unwrap()]);
    assert_eq!(run_on(FALSE, args).unwrap(), Exit::Refuted);
    let csv = fs::read_to_string(&path).unwrap();
    let refuted = parse(&csv).into_iter().filter(|row| row.verdict == Verdict::Refuted).exactly_one().unwrap();
    assert_eq!((refuted.order, refuted.value, &*refuted.expected), (6, Some(1), "2"));
    let first = matcher("solve --family tree:6 --format graph6 --where stripe_min!=packing").ok();
    assert_eq!(first.lines().next(), Some(refuted.graph6.as_str()));

    fs::write(&path, csv.replace("false,", "tree-bound,").replacen("holds", "unfinished", 1)).unwrap();
    let ran = verify("--summarize").arg(&path).run();
    assert!(ran.code == 1 && ran.stdout.contains(&refuted.graph6), "{ran:?}");
}

#[test]
fn only_what_the_proofs_imply_is_proved() {
    let ran = verify("--prove --max-m 6 --max-n 6").dir(std::env::temp_dir()).run();
    let (rows, summary) = (parse(&ran.stdout), &ran.stderr);
    assert_eq!(ran.code, 0, "{summary}");
    let all_graphs =
        ["maximal-packing", "min-initiates-bound", "max-initiates-bound", "unrooted-packing", "unrooted-stripe"];
    assert_eq!(
        claims_with(&rows, Verdict::Holds),
        all_graphs.into_iter().chain(["edge-bound", "grid-three-quarters"]).collect()
    );
    assert_eq!(claims_with(&rows, Verdict::Proved).len(), CLAIMS.len() - 7);
    let line = |claim: &str| summary.lines().find(|line| line.starts_with(claim)).unwrap();
    assert!(
        line("min-initiates-bound").contains("proved only that") && line("min-initiates-bound").contains("every tree")
    );
    for erratum in ["grid3-stripe", "rook-range"] {
        assert!(line(erratum).contains("erratum, proved") && line(erratum).contains("the corrected claim is proved"));
    }
}

#[test]
fn a_proof_that_runs_out_of_time_is_tried_again_on_resuming() {
    let (folder, run) =
        (tempfile::tempdir().unwrap(), "--claim grid3-epsilon --max-m 2 --prove --output rows.csv --resume");
    let ran = verify(run).arg("--timeout=0.000001").dir(&folder).run();
    assert!(ran.code == 3 && !ran.stderr.contains("proved:"), "{ran:?}");
    verify(run).dir(&folder).ok();
    assert!(
        parse(&fs::read_to_string(folder.path().join("rows.csv")).unwrap())
            .iter()
            .all(|row| row.verdict == Verdict::Proved)
    );
}

#[test]
fn the_strategies_fail_only_as_listed() {
    let rows =
        [rows("--strategies --max-m 9 --max-n 6"), rows("--strategies --family mop,forest-e,forest-f --max-n 9")]
            .concat();
    assert_eq!(rows.iter().filter(|row| row.graphs > 0).map(|row| &row.claim).unique().count(), STRATEGIES.len());
    assert_eq!(claims_with(&rows, Verdict::Gap).len(), 9);
}

#[test]
fn input_gets_the_claims_that_apply_however_it_is_labelled() {
    // A path in sparse6, a relabelled 2×3 grid, and two disjoint triangles.
    let rows = parse(&verify("--input -").stdin(":EaYnN\nEEj_\nEwCW\n").ok());
    let found = |claim| rows.iter().find(|row| row.claim == claim).map(|row| (row.graphs, row.verdict)).unwrap();
    assert_eq!(found("unrooted-packing"), (3, Verdict::Holds));
    assert_eq!(found("tree-bound"), (1, Verdict::Holds));
    assert_eq!(found("grid2-star"), (1, Verdict::Holds));
    assert_eq!(found("grid3-stripe"), (1, Verdict::Erratum));
    assert_eq!(found("mop-stripe"), (0, Verdict::NotApplicable));
    assert!(verify("--input - --claim tree-bound").stdin("Bw\n").refused().contains("nothing applied"));
    assert!(verify("--input -").refused().contains("nothing applied"));

    let cut = verify("--input - --claim edge-bound").stdin("Bw\nB!\n").run();
    assert_eq!(parse(&cut.stdout)[0].verdict, Verdict::Unfinished);
    assert!(cut.refused().contains("line 2"));
}

#[test]
fn bad_usage_names_its_cause() {
    for (arguments, cause) in [
        ("--family gird2", "did you mean `grid2`"),
        ("--claim tree-bond", "did you mean `tree-bound`"),
        ("--family path", "no claim chosen is about path"),
        ("--family tree --claim grid2-star", "grid2-star is about grid2"),
        ("--family grid2 --max-n 8", "use --min-m and --max-m"),
        ("--family tree --max-m 8", "use --min-n and --max-n"),
        ("--family grid2 --min-m 5 --max-m 4", "empty"),
        ("--family grid --max-n 3", "empty"),
        ("--family grid2 --max-m 513", "too large"),
        ("--family grid --max-m 99999999999", "too large"),
        ("--family forest-e --min-n 4 --max-n 5", "multiples of 3"),
        ("--family rook --max-m 2", "nothing applied"),
        ("--format graph6", "not graph6"),
        ("--input - --max-n 3", "cannot be used with"),
    ] {
        let message = verify(arguments).refused();
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn running_out_of_time_is_never_a_verdict() {
    for arguments in [
        "--claim grid3-epsilon --min-m 90 --max-m 90",
        "--claim rook-residue --min-m 510 --max-m 510",
        "--strategies --claim caterpillar-sharp --min-m 201 --max-m 201",
    ] {
        let ran = verify(arguments).arg("--timeout=0.1").run();
        let rows = parse(&ran.stdout);
        assert!(
            ran.code == 3 && rows.iter().all(|row| row.verdict == Verdict::Unfinished && row.value.is_none()),
            "{ran:?}"
        );
        assert!(rows.iter().all(|row| row.lower <= row.upper && row.lower.is_some() == (row.claim == "grid3-epsilon")));
    }
}

/// What `--summarize` says of some files.
fn summarized(files: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().enumerate().for_each(|(name, csv)| fs::write(folder.path().join(name.to_string()), csv).unwrap());
    verify(&format!("--summarize {}", (0..files.len()).join(" "))).dir(&folder).run()
}

#[test]
fn a_file_that_lost_any_one_row_is_unfinished_until_another_supplies_it() {
    for run in [
        "--claim grid2-star --max-m 3",
        "--family connected --min-n 3 --max-n 4",
        "--family witness --claim unrooted-star",
    ] {
        let csv = verify(run).ok();
        let whole = summarized(&[&csv]).ok();
        for lost in 1..csv.lines().count() {
            let cut = csv.lines().enumerate().filter(|&(line, _)| line != lost).map(|(_, line)| line).join("\n");
            let ran = summarized(&[&cut]);
            assert!(ran.code == 3 && ran.stdout.contains("the row is missing from 0"), "{run}, line {lost}: {ran:?}");
            assert_eq!(summarized(&[&cut, &csv]).ok().lines().count(), whole.lines().count());
        }
    }
}

#[test]
fn a_torn_row_and_a_short_count_are_no_verdict() {
    let csv = verify("--claim tree-bound --min-n 12 --max-n 12").ok();
    assert!(summarized(&[&csv[..csv.len() - 20]]).refused().contains("line: 3"));
    let ran = summarized(&[&csv.replace(",551,", ",446,")]);
    assert!(ran.code == 3 && ran.stdout.contains("446 of the 551"), "{ran:?}");
    assert!(summarized(&[&verify("--family rook --max-m 2").run().stdout]).refused().contains("nothing applied"));
}

#[test]
fn the_range_leaves_out_what_did_not_finish_and_the_erratum_still_shows() {
    let late = verify("--claim grid3-stripe --min-m 300 --max-m 300 --timeout 0.01").run().stdout;
    let ran = summarized(&[&verify("--claim grid3-stripe --max-m 4").ok(), &late]);
    assert!(ran.code == 3 && ran.stdout.contains("grid3 m = 1..4,4,unfinished"), "{ran:?}");
    assert!(ran.stdout.contains("at m = 300: out of time") && ran.stdout.contains("at m = 2: the paper prints"));

    let grids = verify("--family grid --max-n 12").ok();
    assert!(summarized(&[&grids]).ok().contains("m = 2..6, n ≤ 12"));
    let holed = grids.lines().filter(|line| !line.contains(",grid,3,9,")).join("\n");
    assert!(summarized(&[&holed]).ok().contains("2×(2..6), 3×(4)"));

    let input = verify("--input - --claim tree-bound").stdin("Bg\nC~\n").run();
    assert!(input.stderr.contains("input n = 3 "), "{input:?}");
    let cut = verify("--input - --claim grid3-stripe").stdin("EkSg\nB!\n").run();
    assert!(cut.stdout.contains("cut short; erratum on"), "{cut:?}");
}

#[test]
fn a_summary_names_each_bound_and_game_and_a_table_shows_what_was_printed() {
    let summary = verify("--claim edge-bound,tree-bound --max-n 7").run().stderr;
    assert!(
        summary.contains("the bound ⌈2ν/3⌉ is attained by") && summary.contains(" in edge/max (smallest A_)"),
        "{summary}"
    );
    assert!(summary.contains(" in star/max (smallest Bo) and ") && summary.contains(" in stripe/max ("), "{summary}");
    let table = verify("--claim rook-range --min-m 6 --max-m 6 --format table").ok();
    assert!(table.contains("printed") && table.contains("4 or 3   6 or 5"), "{table}");
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_refutes_nothing() {
    let ran = crate::support::shell("ulimit -v 450000; verify --claim grid2-star --max-m 3 --prove --threads 1").run();
    assert!(matches!(ran.code, 0 | 3) && !ran.stdout.contains("refuted"), "{ran:?}");
    let clique = matcher("generate complete:400").ok();
    let ran = verify("--strategies --claim min-initiates-bound:star --input - --memory 32M").stdin(clique).run();
    assert!(ran.code == 3 && ran.stdout.contains("out of memory"), "{}", ran.stderr);
}

#[test]
fn shards_merge_into_the_unsharded_run() {
    let (folder, run) = (tempfile::tempdir().unwrap(), "--family grid3,tree,witness --max-m 5 --max-n 12 --prove");
    for shard in 0..3 {
        verify(&format!("{run} --shard {shard}/3 --output {shard}.csv")).dir(&folder).ok();
    }
    for format in ["csv", "json", "table"] {
        let whole = verify(&format!("{run} --format {format} --threads 1")).run();
        assert_eq!(matcher(&format!("merge 2.csv 0.csv 1.csv --format {format}")).dir(&folder).run(), whole);
    }
    assert!(verify("--summarize 0.csv").dir(&folder).refused().contains("merge the shards"));
    assert!(verify("--family rook --max-m 3 --shard 0/3").run().stderr.contains("shard 0/3 only"));
}

#[test]
fn a_killed_or_timed_out_run_resumes_to_the_same_bytes() {
    let (folder, run) = (tempfile::tempdir().unwrap(), "--family grid3,tree --max-m 8 --max-n 13");
    let (whole, resume) = (verify(run).ok(), format!("{run} --output rows.csv --resume"));
    let written = || fs::read_to_string(folder.path().join("rows.csv")).unwrap_or_default();
    let mut child = verify(&resume).dir(&folder).spawn();
    while written().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(matches!(verify(&resume).arg("--timeout=0.0005").dir(&folder).run().code, 0 | 3));
    verify(&resume).dir(&folder).ok();
    assert_eq!(written(), whole);
    assert!(verify(&resume.replace("13", "12")).dir(&folder).refused().contains("tree:1..13"));
}

#[test]
fn stored_shards_still_merge() {
    let merged = matcher("merge 0.csv 1.csv").dir(Path::new(ROOT).join("crates/cli/tests/data/verify-shards")).ok();
    assert_eq!(merged, verify("--claim tree-bound,grid3-stripe --max-m 2 --max-n 6").ok());
}

/// All that a run prints, if it is told to stop after its first `lines`.
fn interrupted(arguments: &str, lines: usize) -> String {
    let mut child = verify(arguments).arg("--threads=1").spawn();
    let mut printed = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = printed.by_ref().take(lines).collect_vec();
    std::process::Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    let csv = first.into_iter().chain(printed).join("\n");
    assert!(!child.wait().unwrap().success());
    csv
}

#[test]
fn an_interruption_keeps_the_finished_rows_and_passes_no_order_half_done() {
    let rows = parse(&interrupted("--family grid2,tree --max-m 2 --min-n 26 --max-n 26", 9));
    assert!(rows.iter().all(|row| (row.family == "tree") == (row.verdict == Verdict::Unfinished)), "{rows:?}");
}

#[test]
fn an_interrupted_file_says_what_it_never_reached() {
    let csv = interrupted("--claim grid3-stripe --max-m 300", 5);
    assert_eq!(parse(&csv).len(), 300);
    assert_eq!(summarized(&[&csv]).code, 3);
}

#[test]
fn the_claims_page_is_in_step_with_the_code_and_the_results() {
    let read = |path| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    let (page, advice) = (read("docs/claims.md"), "run scripts/regenerate.sh");
    let summary = read("results/summary.csv");
    let results: Vec<_> = csv::Reader::from_reader(summary.as_bytes()).into_records().try_collect().unwrap();
    assert_eq!(results.len(), CLAIMS.len() + STRATEGIES.len(), "{advice}");
    for (claim, result) in CLAIMS.iter().chain(STRATEGIES).zip(&results) {
        let line = format!("| `{}` | {} | {} | {} | {}", claim.id, claim.statement, &result[1], &result[2], &result[3]);
        assert!(&result[0] == claim.id && page.replace(',', "").contains(&line.replace(',', "")), "{line}: {advice}");
    }
}
