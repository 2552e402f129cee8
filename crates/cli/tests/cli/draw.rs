use std::fs;

use crate::support::matcher;

#[test]
fn a_game_is_drawn_only_when_one_is_named() {
    let bare = matcher("draw").stdin("EkSg\n").ok();
    assert!(bare.starts_with("<svg") && bare.contains(">5</text>") && !bare.contains("stranded"));
    assert!(!matcher("draw --graph6 EkSg --no-labels").ok().contains("</text>"));

    let played = matcher("draw --graph6 EkSg --game stripe").ok();
    assert!(played.contains(">stripe/max = 1</text>") && played.contains(">stripe/min = 2</text>"));
    assert_eq!(matcher("draw --graph6 EkSg --line").ok().matches(" = ").count(), 2 * 6, "a title and a caption each");
}

#[test]
fn any_pattern_is_drawn_with_its_own_edges() {
    let tikz = matcher("draw --graph6 D~{ --game c4 --initiator min --format tikz").ok();
    let count = |style: &str| tikz.matches(&format!("[{style}")).count();
    assert_eq!([count("link"), count("copy="), count("opening="), count("reply=")], [10, 4, 1 + 1, 3 + 1]);
}

#[test]
fn a_sheet_names_its_graphs() {
    assert!(matcher("draw --family comb:2..3").ok().contains("<title>comb:2; comb:3</title>"));
    assert!(matcher("draw --graph6 Bw --graph6 EkSg").ok().contains("<title>Bw; EkSg</title>"));
    assert!(matcher("draw --family tree:14").refused().contains("at most 1000 graphs"));
    assert!(matcher("draw").refused().contains("no graph"));
}

#[test]
fn files_keep_their_vertex_names_and_choose_the_format() {
    let directory = tempfile::tempdir().unwrap();
    let draw = |arguments: &str| matcher(&format!("draw edges.csv {arguments}")).dir(&directory);
    fs::write(directory.path().join("edges.csv"), "source,target\nAnn,<Bo>\n<Bo>,Cy\n").unwrap();
    assert!(draw("").ok().contains(">&lt;Bo&gt;</text>"));
    draw("-o out.tex").ok();
    assert!(fs::read_to_string(directory.path().join("out.tex")).unwrap().contains("{Ann};"));
    assert!(draw("-o out.tex").refused().contains("--force"));
    assert!(draw("-o edges.csv --force").refused().contains("one of the inputs"));
    assert!(draw("-o out.png").refused().contains("SVG or TikZ"));
}

#[test]
fn an_unfinished_game_is_not_drawn_as_best_play() {
    let ran = matcher("draw --family grid:20x20 --game stripe --initiator min --timeout 0.01 --threads 1").run();
    assert_eq!(ran.code, 3);
    assert!(ran.stdout.contains("stripe/min unfinished") && !ran.stdout.contains("stranded"));
}
