//! `matcher explain`.

use crate::support::matcher;

#[test]
fn a_small_strategy_fits_on_a_screen() {
    let text = matcher("explain --family grid2:5 --game star --initiator min").ok();
    assert!(text.starts_with("star/min lasts 3 rounds.\n") && text.lines().count() <= 24, "{text}");
    assert!(text.contains("open (1,1), reply (1,2) (2,1): leaves B (≥ 2)") && !text.contains("cut off"), "{text}");
}

#[test]
fn a_large_strategy_is_cut_off_at_a_stated_depth() {
    let explain = |more| matcher(&format!("explain --family grid3:7 --game star/min --as responder {more}")).ok();
    assert!(explain("").contains("cut off at depth 1") && !explain("").contains("Minimizer"));
    assert!(explain("--depth 2").contains("cut off at depth 2"));
    assert!(!explain("--depth 5").contains("cut off"));
}

#[test]
fn each_case_has_its_picture() {
    let explain = |format| matcher("explain --family grid2:5 --game star/min --format").arg(format).ok();
    assert_eq!(explain("html").matches("<svg").count(), explain("text").matches(", reply ").count());
}

#[test]
fn a_proof_shows_each_shape_and_what_is_played_there() {
    let stored = |name| format!("{}/../checker/tests/data/{name}-1.json", env!("CARGO_MANIFEST_DIR"));
    let text = matcher("explain").arg(stored("strip-proof")).ok();
    assert_eq!(text.matches("has excess ≥").count(), 20, "{text}");
    assert!(text.contains("open (1,1), reply (2,1) (1,2): leaves a vertex (-1); in all 0"), "{text}");
    assert!(matcher("explain").arg(stored("block-proof")).ok().contains("● ● | ●\n"));
    assert!(matcher("explain").arg(stored("certificate")).refused().contains("explain that graph"));
}

#[test]
fn every_method_of_proof_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    for (proved, shown) in [
        ("rook --game star/max", "[0, 0, 3] lasts ≥ 2:\n  a best round leaves [1, 0, 1] (≥ 1)"),
        ("path --game star/max", "with one more whole column: class"),
        ("tree --that star_min<=packing", "hung from its root: class"),
    ] {
        matcher(&format!("prove --family {proved} --force -o")).arg(&path).ok();
        let text = matcher("explain").arg(&path).ok();
        assert!(text.starts_with("Proved: ") && text.contains(shown), "{text}");
    }
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("\"min\"", "\"max\"")).unwrap();
    assert_eq!(matcher("explain").arg(&path).run().code, 1);
    std::fs::write(&path, "EkSg").unwrap();
    assert!(matcher("explain").arg(&path).refused().contains("for a graph, give --game"));
}
