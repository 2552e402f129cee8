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

#[test]
fn given_moves_are_checked_and_drawn() {
    let draw = |flags: &str| matcher(&format!("draw --family grid2:5 --format tikz {flags}"));
    let count = |tikz: &str, style: &str| tikz.matches(&format!("[{style}")).count();
    let begun = draw("--moves 5:0,5,6 --no-legend").ok();
    assert_eq!(["opening=", "vertex]", "stranded", "caption"].map(|style| count(&begun, style)), [1, 10, 0, 0]);
    assert_eq!(count(&draw("--moves 1:0,1,6;3:2,3,8 --game star --no-legend").ok(), "stranded"), 4);
    assert!(draw("--moves 5:0,5,6 --game star --initiator min --line").ok().contains("{star/min = 2 after round 1}"));
    assert!(draw("--moves 5:0,5,6 --game stripe").refused().contains("round 1 cannot be played"));
    assert!(draw("--moves 5:0,5,6;1:0,1,2").refused().contains("0 is no longer"));
    assert!(draw("--moves 5:0,5,x").refused().contains("no vertex `x`"));
}

#[test]
fn removed_vertices_keep_their_places() {
    let tikz = matcher("draw --family path:7 --remove 2,3 --game star --initiator max --no-legend --format tikz").ok();
    assert_eq!((tikz.matches("[removed]").count(), tikz.matches("[removed link]").count()), (2, 3));
    assert!(
        tikz.contains("{star/max = 1}") && tikz.lines().any(|line| line.contains("[opening") && line.ends_with("{5};"))
    );
    assert!(
        matcher("draw --family path:3..7 --remove 5")
            .refused()
            .contains("path:3: --remove: the graph has no vertex `5`")
    );
}

#[test]
fn a_file_places_the_vertices() {
    let directory = tempfile::tempdir().unwrap();
    let draw = |places: &str| {
        fs::write(directory.path().join("at.csv"), places).unwrap();
        matcher("draw --family path:3 --positions at.csv --format tikz").dir(&directory)
    };
    let tikz = draw("name,x,y\n0,0,0\n1,0,500\n2,500,500\n").ok();
    assert!(tikz.contains("(1.10,1.10) -- (1.10,6.50)") && tikz.contains("(1.10,6.50) -- (6.50,6.50)"));
    assert!(draw("0 0 0\n1 1 1\n").refused().contains("at.csv: vertex `2` has no position"));
    assert!(draw("0 0 0\n1 1 1\n2 1 1\n").refused().contains("1 and 2 are too close"));
}

#[test]
fn a_picture_counts_against_the_memory() {
    assert!(matcher("draw --family rook:400..512 --memory 1G").refused().contains("too large"));
}
