//! `matcher table`.

use std::fs;

use itertools::Itertools;
use tempfile::tempdir;

use crate::support::matcher;

#[test]
fn a_table_has_the_values_of_solve_side_by_side() {
    for (graphs, labels) in [
        ("--family wheel:3..12", "name,m,order"),
        ("--family grid:2..3x3..4", "name,order"),
        ("--family tree:5..7", "name,graph6,order"),
        ("--graph6 @ --graph6 EkSg", "graph6,order"),
    ] {
        let (table, rows) = (matcher(&format!("table {graphs}")).ok(), matcher(&format!("solve {graphs}")).ok());
        let games = "star/max,star/min,stripe/max,stripe/min,unrooted/max,unrooted/min";
        assert_eq!(table.lines().next().unwrap(), format!("{labels},{games}"));
        let cells = table.lines().skip(1).flat_map(|row| row.split(',').skip(labels.split(',').count())).collect_vec();
        assert_eq!(cells, rows.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()).collect_vec());
    }
}

#[test]
fn a_guess_is_called_one_and_names_its_exceptions() {
    let said = |flags: &str| matcher(&format!("table --guess {flags}")).run().stderr;
    let ladder = said("--family grid2:1..12 --game star/min");
    assert!(
        ladder.starts_with("guess from 12 values: star/min is ⌈m/2⌉ for every m ≥ 2, and 0 for m = 1\n"),
        "{ladder}"
    );
    assert!(ladder.contains("matcher prove --family grid2"), "{ladder}");
    assert!(said("--family hypercube:1..4 --game edge/max").starts_with("no guess"));
    assert!(said("--family tree:3..9").contains("one graph for each value of one size"));
}

#[test]
fn a_value_that_runs_out_of_time_is_empty_and_has_its_bounds_in_a_note() {
    let ran = matcher("table --family grid:17x19 --game stripe/min --timeout 0.05").run();
    assert_eq!((ran.code, &*ran.stdout), (3, "name,order,stripe/min\ngrid:17x19,323,\n"));
    assert!(ran.stderr.starts_with("unfinished: stripe/min on grid:17x19 is between "));
}

#[test]
fn a_tex_file_gets_latex_that_says_what_made_it() {
    let directory = tempdir().unwrap();
    for (command, row) in [("table", r"\texttt{C\textbackslash{}} & 4 & 1 \\"), ("solve", r"& star & max & 1 \\")] {
        matcher(&format!(r"{command} --graph6 C\ --game star/max --force -o t.tex")).dir(&directory).ok();
        let latex = fs::read_to_string(directory.path().join("t.tex")).unwrap();
        let made = format!("{}:\n% matcher {command} --graph6 'C\\' --game", env!("CARGO_PKG_VERSION"));
        assert!(
            latex.contains(&made) && latex.contains(row) && latex.ends_with("\\bottomrule\n\\end{tabular}\n"),
            "{latex}"
        );
    }
}

#[test]
fn a_directory_gets_a_certificate_for_each_value() {
    let directory = tempdir().unwrap();
    let run = |line: &str| matcher(line).dir(&directory);
    run("table --family wheel:4..5 --game star --certificate proofs").ok();
    assert!(run("check proofs/wheel-5-star-min.json").ok().contains("star/min = "));
    let rows = run("solve --graph6 EkSg --graph6 EkSg --game Bg:1/min --certificate proofs").ok();
    let name = rows.trim_end().rsplit(',').next().unwrap();
    assert!(run(&format!("check proofs/{name}")).ok().contains("= 2 on EkSg"));
    assert_eq!(directory.path().join("proofs").read_dir().unwrap().count(), 5);

    fs::write(directory.path().join("proofs/wheel-4-star-max.json"), "mine").unwrap();
    assert!(run("table --family wheel:4..5 --game star --certificate proofs").refused().contains("--force"));
}
