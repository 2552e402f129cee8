//! `matcher prove` on all trees.

#[allow(dead_code, reason = "these tests need only some of the helpers")]
#[path = "../cli/support.rs"]
mod support;

use support::{Run, matcher};

fn prove(flag: &str, text: &str) -> Run {
    matcher("prove --family tree").arg(flag).arg(text)
}

#[test]
fn a_true_conjecture_gets_a_proof_that_checks() {
    let folder = tempfile::tempdir().unwrap();
    for (text, statement) in [
        ("stripe_max == unrooted_max", "stripe/max = unrooted/max"),
        ("star_min >= packing / 2", "μ ≤ 2 star/min"),
        ("leaves < order + 1", "leaves ≤ n"),
        ("1 <= 2", "0 ≤ 1"),
    ] {
        let proved = format!("proved: every tree has {statement}\n");
        assert_eq!(prove("--that", text).arg("--force").arg("--output=proof.json").dir(&folder).ok(), proved);
        assert_eq!(matcher("check proof.json").dir(&folder).ok(), format!("proof.json: {proved}"));
    }
}

#[test]
fn a_false_conjecture_gets_a_smallest_counterexample_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (text, order) in [("star_max > 0", 1), ("leaves < order", 2), ("star_max == star_min", 6)] {
        let ran = prove("--that", text).arg("--output=proof.json").dir(&folder).run();
        assert_eq!((ran.code, ran.stdout.as_bytes()[0] - b'?'), (1, order), "{text}");
        let row = matcher("solve --game star/max").arg("--where").arg(format!("not ({text})")).stdin(&ran.stdout).ok();
        assert_eq!(row.lines().count(), 2, "{text}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_best_bounds_are_fractions() {
    for (flag, text, bound) in [
        ("--maximise", "star_max - stripe_max", "≤ 1/9 n + 0"),
        ("--minimise", "-star_max / 2 + stripe_max / 2 - 1", "≥ -1/18 n - 1"),
        ("--maximise", "order - leaves", "≤ 1 n + 0"),
    ] {
        let printed = prove(flag, text).ok();
        assert!(printed.starts_with(&format!("proved: {text} {bound} for every tree")), "{printed}");
    }
}

#[test]
fn what_cannot_be_decided_says_why() {
    assert!(prove("--that", "star_max * star_min >= 0").refused().contains("not linear"));
    assert!(prove("--maximise", "max_degree").refused().contains("not linear"));
    assert!(prove("--that", "packing(p4) <= order").refused().contains("only stars"));
    assert!(prove("--that", "order / 100003 >= leaves / 100019 - 1").refused().contains("common denominator"));
    assert!(matcher("prove --family mop --that order>0").refused().contains("--family tree"));
    let ran = prove("--that", "claw_min <= order").run();
    assert!(ran.code == 3 && ran.stderr.contains("do not close"), "{ran:?}");
}
