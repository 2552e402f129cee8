//! `solve --certificate`, `check` and `prove`.

use std::fs;

use tempfile::tempdir;

use crate::support::matcher;

#[test]
fn a_certificate_is_written_and_accepted() {
    let dir = tempdir().unwrap();
    matcher("solve --graph6 EkSg --game star --initiator min --certificate c.json").dir(&dir).ok();
    let text = fs::read_to_string(dir.path().join("c.json")).unwrap();
    let top = r#"{"format":"matcher-certificate/1","graph6":"EkSg","game":"star","initiator":"min","value":2,"#;
    assert!(text.starts_with(top), "{text}");
    assert_eq!(matcher("check c.json").dir(&dir).ok(), "c.json: proved: star/min = 2 on EkSg\n");
    assert_eq!(matcher("check -").stdin(format!("\u{feff}{text}")).ok(), "-: proved: star/min = 2 on EkSg\n");
}

#[test]
fn a_certificate_spells_out_any_other_pattern() {
    let dir = tempdir().unwrap();
    matcher("solve --family grid3:4 --pattern Ch --roots 0 --initiator max --certificate c.json").dir(&dir).ok();
    assert!(matcher("check c.json").dir(&dir).ok().contains("proved: Ch:0/max = "));
}

#[test]
fn one_rejected_file_exits_1_and_the_rest_are_still_checked() {
    let dir = tempdir().unwrap();
    matcher("prove --rows 3 --game stripe --initiator max --output good.json").dir(&dir).ok();
    let text = fs::read_to_string(dir.path().join("good.json")).unwrap();
    fs::write(dir.path().join("bad.json"), text.replace("stripe", "star")).unwrap();
    fs::File::create(dir.path().join("huge.json")).unwrap().set_len(matcher_checker::MAX_BYTES + 1).unwrap();
    let ran = matcher("check bad.json huge.json good.json").dir(&dir).run();
    assert_eq!((ran.code, &*ran.stdout), (1, "good.json: proved: 3×m stripe/max ≥ m − 1 for every m ≥ 1\n"));
    assert!(ran.stderr.starts_with("bad.json: rejected: claim "), "{}", ran.stderr);
    assert!(ran.stderr.contains("huge.json: rejected: the file is over the limit"));
}

#[test]
fn a_missing_file_is_bad_usage() {
    assert!(matcher("check nowhere.json").refused().contains("cannot read nowhere.json"));
}

#[test]
fn prove_replaces_no_file_without_force() {
    let dir = tempdir().unwrap();
    let kept = dir.path().join("grid2-star-min-upper.json");
    fs::write(&kept, "mine").unwrap();
    matcher("prove --rows 2 --directory .").dir(&dir).refused();
    assert_eq!((fs::read_dir(&dir).unwrap().count(), &*fs::read_to_string(&kept).unwrap()), (1, "mine"));
    assert_eq!(matcher("prove --rows 2 --directory . --force").dir(&dir).ok().lines().count(), 8);
    matcher("check").arg(kept).ok();
}

#[test]
fn a_slope_out_of_reach_exits_3_and_writes_nothing() {
    let dir = tempdir().unwrap();
    let ran = matcher("prove --rows 3 --game star --initiator min --slope 2/3 --output p.json").dir(&dir).run();
    assert_eq!((ran.code, &*ran.stdout, fs::read_dir(&dir).unwrap().count()), (3, "", 0));
}

#[test]
fn prove_says_what_is_wrong_with_a_request() {
    let own = "--game star --initiator min --slope";
    for (arguments, cause) in [
        ("--rows 7".to_owned(), "no built-in proof"),
        ("--rows 2 --output p.json".to_owned(), "8 are chosen"),
        (format!("--rows 7 {own} 1"), "1 to 4 rows"),
        (format!("--rows 2 {own} 0.5"), "such as 5/7"),
        (format!("--rows 2 {own} 1/0"), "denominator"),
        (format!("--rows 4 {own} 1/2 --side lower --window 7"), "2 to 6 on four rows"),
        ("--family prism --output p.json".to_owned(), "6 are chosen"),
        ("--family prism:7".to_owned(), "prism:7"),
        ("--family prism --rows 2".to_owned(), "cannot be used with"),
        ("--cell A_".to_owned(), "--links"),
        ("--cell A_ --links 0-2".to_owned(), "numbered from 0"),
        ("--cell A_ --links 0:1".to_owned(), "such as 0-0,1-1,1-0"),
        ("--rows 2 --game claw --initiator min --slope 1".to_owned(), "star, stripe and unrooted"),
    ] {
        assert!(matcher(&format!("prove {arguments}")).refused().contains(cause), "{arguments}");
    }
}

#[test]
fn a_formula_is_found_written_and_read_at_any_size() {
    let dir = tempdir().unwrap();
    let statement = "proved: star/min on the prism with m rungs is ⌈m/2⌉ for every m ≥ 3\n";
    assert_eq!(matcher("prove --family prism --game star --initiator min -o p.json").dir(&dir).ok(), statement);
    assert_eq!(matcher("check p.json").dir(&dir).ok(), format!("p.json: {statement}"));
    assert_eq!(matcher("check p.json --at 1000001").dir(&dir).ok(), "lower,upper\n500001,500001\n");
    let half = 1u64 << 63;
    assert_eq!(
        matcher(&format!("check p.json --at {}", u64::MAX)).dir(&dir).ok(),
        format!("lower,upper\n{half},{half}\n")
    );
    assert!(matcher("check p.json --at 2").dir(&dir).refused().contains("says nothing of m = 2"));

    matcher("prove --rows 3 --game stripe --initiator max -o lower.json").dir(&dir).ok();
    assert_eq!(matcher("check lower.json p.json --at 9").dir(&dir).ok(), "lower,upper\n8,\n5,5\n");
    let text = fs::read_to_string(dir.path().join("p.json")).unwrap();
    fs::write(dir.path().join("bad.json"), text.replace("prism", "moebius")).unwrap();
    let ran = matcher("check p.json bad.json --at 9").dir(&dir).run();
    assert_eq!((ran.code, &*ran.stdout), (1, ""));
    assert!(ran.stderr.starts_with("bad.json: rejected: evidence 1: "), "{}", ran.stderr);
}

#[test]
fn a_proof_on_standard_output_stands_alone_there() {
    let dir = tempdir().unwrap();
    let ran = matcher("prove --cell A_ --links 1-0,0-0,1-1 --game p4 --initiator max -o -").dir(&dir).run();
    assert!(ran.stderr.starts_with("proved: p4/max on the strip of m cells A_ with links 0-0,1-0,1-1 is "));
    assert_eq!(matcher("check -").stdin(ran.stdout).ok(), format!("-: {}", ran.stderr));
    assert_eq!((ran.code, fs::read_dir(&dir).unwrap().count()), (0, 0));
}

#[test]
fn formulas_come_in_order_on_any_number_of_threads() {
    let prove = |threads| matcher(&format!("prove --family grid2 --family rook,path --threads {threads}")).ok();
    assert_eq!((prove(1).lines().count(), prove(1)), (18, prove(3)));
}

#[test]
fn a_family_out_of_reach_exits_3_and_says_what_was_tried() {
    let dir = tempdir().unwrap();
    for (family, tried) in [("hypercube", "not a strip, a ring or a clique"), ("grid:9xm", "too wide for a table")] {
        let ran = matcher(&format!("prove --family {family} --game star/max -o p.json")).dir(&dir).run();
        assert_eq!((ran.code, &*ran.stdout, fs::read_dir(&dir).unwrap().count()), (3, "", 0));
        assert!(ran.stderr.contains(tried), "{}", ran.stderr);
    }
}

#[test]
fn a_search_that_outgrows_its_memory_is_an_error_and_keeps_the_old_file() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("p.json"), "mine").unwrap();
    let error = matcher("prove --rows 4 --game stripe/max --memory 100K -o p.json --force").dir(&dir).refused();
    assert!(error.contains("memory"), "{error}");
    assert_eq!(fs::read_to_string(dir.path().join("p.json")).unwrap(), "mine");
}
