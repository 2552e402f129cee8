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
