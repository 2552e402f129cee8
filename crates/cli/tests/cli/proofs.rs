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
        ("--rows 2 --game claw --initiator min --slope 1".to_owned(), "star, stripe and unrooted"),
    ] {
        assert!(matcher(&format!("prove {arguments}")).refused().contains(cause), "{arguments}");
    }
}
