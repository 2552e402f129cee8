use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::matcher;

#[test]
fn solves_a_graph_from_standard_input() {
    let rows = matcher("solve --game stripe").stdin("EkSg\n").ok();
    assert_eq!(rows, "graph6,order,size,game,initiator,value\nEkSg,6,7,stripe,max,1\nEkSg,6,7,stripe,min,2\n");
}

#[test]
fn bad_patterns_are_refused_with_their_cause() {
    for (flags, cause) in [
        ("--pattern B_", "must be connected"),
        ("--pattern HhCGGC@", "2 to 8 vertices"),
        ("--pattern Bg --roots 3", "root 3 is out of range"),
        ("--pattern Bgg", "not graph6"),
        ("--roots 0", "needs a --pattern"),
        ("--game stare", "unknown game"),
    ] {
        let message = matcher(&format!("solve --graph6 Bw {flags}")).refused();
        assert!(message.contains(cause), "{flags}: {message}");
    }
}

#[test]
fn every_reference_value_comes_through_the_command() {
    let reference = include_str!("../../../core/tests/data/reference-values.csv");
    let mut reader = csv::Reader::from_reader(reference.as_bytes());
    let known: Vec<HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    let known: Vec<_> = known.iter().filter(|row| row["graph6"].len() < 20).collect();
    let input: String = known.iter().map(|row| row["graph6"].clone() + "\n").collect();
    let rows = matcher("solve").stdin(input).ok();
    let rows: Vec<Vec<_>> = rows.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 6 * known.len());
    for (row, known) in rows.iter().zip(known.iter().flat_map(|known| [known; 6])) {
        assert_eq!((row[0], row[5]), (&*known["graph6"], &*known[&format!("{}_{}", row[3], row[4])]));
    }
}

#[test]
fn a_spelt_pattern_plays_like_its_name() {
    let values =
        |game: &str| matcher(&format!("solve --family connected:6 --count-by size,initiator,value {game}")).ok();
    assert_eq!(values("--pattern Bg --roots 0,2"), values("--game stripe"));
    assert_eq!(values("--pattern p3 --roots 1"), values("--game STAR"));
    assert_eq!(values("--pattern Bg"), values("--game unrooted"));
    assert_ne!(values("--pattern Bw"), values("--game unrooted"));
}

#[test]
fn extra_columns_use_the_inputs_names() {
    let flags = "solve --input-format csv --game stripe --initiator max --with packing,perfect,openings,line";
    let rows = matcher(flags).stdin("source,target\nann,bob\nbob,cy\n").ok();
    assert_eq!(rows.lines().nth(1), Some("Bg,3,2,stripe,max,1,1,true,ann cy,ann: ann bob cy"));
}

#[test]
fn no_cell_is_a_formula() {
    let rows = matcher("solve --input-format edgelist --with openings,line").stdin("=1+1 @SUM(1)\n@SUM(1) -2+3\n").ok();
    for record in csv::Reader::from_reader(rows.as_bytes()).records() {
        assert!(record.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{rows}");
    }
    assert!(matcher("solve --graph6 @").ok().contains("\n@,1,0,star,max,0\n"));
}

#[test]
fn json_is_one_typed_object_a_line() {
    let rows = matcher(r"solve --graph6 C\ --game star --initiator max --with perfect --format json").ok();
    let row = r#"{"graph6":"C\\","order":4,"size":4,"game":"star","initiator":"max","value":1,"perfect":false}"#;
    assert_eq!(rows, format!("{row}\n"));
}

#[test]
fn a_filter_prints_each_passing_graph_once() {
    let ran = matcher("solve --format graph6 --where").arg("value >= 2").stdin("Bw\nEkSg\n:Bd\n").run();
    assert_eq!((&*ran.stdout, &*ran.stderr, ran.code), ("EkSg\n", "3 graphs, 1 passed\n", 0));
    let rows = matcher("solve --graph6 EkSg --where value==1").ok();
    assert_eq!(rows.lines().skip(1).collect::<Vec<_>>(), ["EkSg,6,7,stripe,max,1", "EkSg,6,7,unrooted,max,1"]);
}

#[test]
fn the_summary_counts_graphs_that_divide_by_zero() {
    let ran = matcher("solve --format graph6 --where").arg("value / packing > 0").stdin("A_\nBw\n@\n").run();
    assert_eq!((&*ran.stdout, &*ran.stderr), ("Bw\n", "3 graphs, 1 passed, 2 divided by zero\n"));
}

#[test]
fn a_graph_counts_once_unless_a_key_depends_on_the_game() {
    let counts = |keys: &str| matcher(&format!("solve --family mop:6 --count-by {keys}")).ok();
    assert_eq!(counts("order,packing,tree"), "order,packing,tree,count\n6,2,false,3\n");
    let by_game = "game,perfect,count\nstar,true,6\nstripe,false,3\nstripe,true,3\nunrooted,false,3\nunrooted,true,3\n";
    assert_eq!(counts("game,perfect"), by_game);
}

#[test]
fn a_bad_line_stops_the_run_after_every_earlier_row() {
    let input = "Bw\n".repeat(9_999) + "B\nBw\n";
    let ran = matcher("solve --game edge --initiator max --threads 3").stdin(&input).run();
    assert_eq!(ran.stdout.lines().count(), 10_000);
    assert!(ran.refused().starts_with("error: standard input: line 10000:"));
    assert_eq!(matcher("solve --count-by order").stdin(input).run().stdout.lines().nth(1), None);
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--family grd2:3", "grid2"),
        ("--family tree:9..3", "empty"),
        ("--family grid2:513", "512"),
        ("--family forest-d:4", "multiples of 3"),
        ("--family tree:3 --forests", "forest"),
        ("no-such.g6", "no-such.g6"),
        ("tree:9", "--family tree:9"),
        ("--graph6 B", "--graph6"),
        ("--where ordr>1", "order"),
        ("--count-by valu", "value"),
        ("--with line --format graph6", "just graphs"),
        ("--threads 0", "--threads"),
        ("--timeout -1", "above 0"),
        ("--memory lots", "8G"),
        ("--shard 4/4", "from 0 to K - 1"),
        ("--resume", "--output"),
        ("--graph6 Bw --certificate never.json", "one game"),
        ("--where edge_max<packing", "packing(edge)"),
        ("--with edge_max,packing", "packing(edge)"),
        ("--with opnings", "`openings`"),
        ("--with game=2", "already a column `game`"),
        ("--by order", "--minimise"),
        ("--minimise size --maximise size", "cannot be used with"),
    ] {
        let message = matcher(&format!("solve {flags}")).refused();
        assert!(message.contains(cause), "{flags}: {message}");
    }
}

#[test]
fn any_variable_or_expression_is_a_column() {
    let flags =
        "solve --family path:6 --family cycle:6 --game stripe/max --with name,girth,order,r=min(value,9)/3,size==6";
    let rows = matcher(flags).ok();
    let cells: Vec<_> = rows.lines().map(|row| row.splitn(6, ',').last().unwrap()).collect();
    assert_eq!(cells, ["value,name,girth,r,size==6", "2,path:6,inf,2/3,false", "2,cycle:6,6,2/3,true"]);
    let json = matcher(&format!("{flags} --format json")).ok();
    assert!(json.ends_with("\"name\":\"cycle:6\",\"girth\":6,\"r\":\"2/3\",\"size==6\":true}\n"), "{json}");
}

#[test]
fn json_has_each_list_as_an_array_too() {
    let flags = "solve --input-format edgelist --game star/max --format json --with openings,line,moves,edge-deltas,vertex-deltas";
    let row: Value = serde_json::from_str(&matcher(flags).stdin("a b\nb c\n").ok()).unwrap();
    assert_eq!([&row["openings"], &row["line"], &row["moves"]], ["b", "b: a b c", "b: 1"]);
    assert_eq!([&row["edge_deltas"], &row["vertex_deltas"]], ["a b: -1; b c: -1", "a: -1; b: -1; c: -1"]);
    assert_eq!(row["openings_array"], json!(["b"]));
    assert_eq!(row["line_array"], json!([{ "opening": "b", "copy": ["a", "b", "c"] }]));
    assert_eq!(row["edge_deltas_array"][1], json!({ "edge": ["b", "c"], "delta": -1 }));
}

#[test]
fn extremes_agree_with_the_rows() {
    let rows = matcher("solve --family connected:3..6 --game stripe/max --with gap=packing-value").ok();
    let rows: Vec<Vec<_>> = rows.lines().skip(1).map(|row| row.split(',').collect()).collect();
    for (flag, heading, sign) in [("--minimise", "minimum", 1), ("--maximise", "maximum", -1)] {
        let mut expected = format!("order,{heading},count,graph6\n");
        for rows in rows.chunk_by(|a, b| a[1] == b[1]) {
            let best = rows.iter().min_set_by_key(|row| sign * row[6].parse::<i32>().unwrap());
            expected
                .extend(best.iter().take(3).map(|row| format!("{},{},{},{}\n", row[1], row[6], best.len(), row[0])));
        }
        let flags =
            format!("solve --family connected:3..6 --game stripe/max {flag} packing-value --by order --examples 3");
        assert_eq!(matcher(&flags).ok(), expected);
    }
}

#[test]
fn an_extreme_keeps_games_apart_and_says_what_it_left_out() {
    let ran = matcher("solve --family connected:4 --game stripe --maximise girth*value").run();
    assert!(ran.stdout.starts_with("game,initiator,maximum,count,graph6\nstripe,max,4,1,"), "{ran:?}");
    assert_eq!(ran.stderr, "connected:4: 6 graphs, 2 left out for having no finite value\n");
}

#[test]
fn a_position_keeps_the_names_of_its_vertices() {
    let rows = matcher("solve --family path:8 --remove 0,1 --game star/min --with moves,line").ok();
    assert!(rows.ends_with(",6,5,star,min,1,\"3: 2; 4: 1; 5: 1; 6: 2\",4: 3 4 5\n"), "{rows}");
}
