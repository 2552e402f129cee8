//! `matcher hunt`.

use crate::support::{Run, matcher};

fn hunt(arguments: &str) -> Run {
    matcher(&format!("hunt {arguments}"))
}

#[test]
fn rediscovers_a_third_of_the_packing_number_at_order_9() {
    let records = hunt("--order 9 --minimise star_max/packing --evaluations 20000").ok();
    assert!(records.starts_with("graph6,order,size,objective,evaluation\n"));
    let best: Vec<_> = records.lines().last().unwrap().split(',').collect();
    assert_eq!((best[1], best[3]), ("9", "1/3"));
    let solved = matcher("solve --game star --initiator max --where value==1&&packing==3 --format graph6");
    assert_eq!(solved.stdin(best[0]).ok().trim(), best[0]);
}

#[test]
fn the_seed_fixes_the_output_and_the_threads_do_not() {
    let run =
        |more| hunt(&format!("--order 10 --maximise size-value --game edge --initiator min --walk 20 {more}")).run();
    let first = run("--evaluations 1010 --threads 1");
    assert!(first.stdout.lines().count() > 2 && first.stderr.starts_with("1010 graphs tried"), "{first:?}");
    assert_eq!(run("--evaluations 1010 --threads 5"), first);
    assert!(run("--evaluations 3000").stdout.starts_with(&first.stdout));
    assert_ne!(run("--evaluations 1010 --seed 1").stdout, first.stdout);
}

#[test]
fn records_keep_to_the_condition() {
    for (condition, most_edges) in [("tree", 9), ("bipartite", 25), ("min_degree==3&&max_degree==3", 15)] {
        let records = hunt(&format!("--order 10 --maximise size --where {condition} --evaluations 9000")).ok();
        assert_eq!(records.lines().last().unwrap().split(',').nth(3), Some(&*most_edges.to_string()), "{condition}");
    }
}

#[test]
fn a_walk_begins_at_the_given_graph() {
    assert_eq!(hunt("--start EkSg --minimise size --evaluations 1 --format graph6").ok(), "EkSg\n");
}

#[test]
fn hopeless_hunts_are_refused() {
    for (arguments, cause) in [
        ("--order 6 --minimise value", "one game"),
        ("--order 6 --minimise packing --game edge,claw", "one pattern"),
        ("--order 6 --minimise edge_max --where packing==2", "`packing(edge)`"),
        ("--order 6 --minimise size --where perfect", "one game"),
        ("--order 6 --minimise pakcing", "did you mean `packing`?"),
        ("--order 6 --minimise size --where order>6 --evaluations 50", "50 graphs tried, 0 eligible"),
        ("--order 1 --minimise 1/size --evaluations 50", "50 divided by zero"),
        ("--order 9 --maximise 99^size", "overflows"),
        ("--order 6", "--minimise"),
    ] {
        let message = hunt(arguments).refused();
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_hunt_that_fails_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.csv");
    std::fs::write(&path, "mine").unwrap();
    for arguments in ["--order 9 --maximise 99^size", "--order 6 --minimise size --where order>6 --evaluations 50"] {
        hunt(&format!("{arguments} --force -o")).arg(&path).refused();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "mine");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_hunt_names_its_best_graph_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("records.csv"), "mine").unwrap();
    let endless = "--start EkSg --minimise order --evaluations 999999999999 --force -o records.csv";
    let child = hunt(endless).dir(folder.path()).spawn();
    // The draft of the new file appears with the first record.
    crate::support::until(|| folder.path().read_dir().unwrap().count() > 1);
    crate::support::shell(&format!("kill {}", child.id())).ok();
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("the best so far is 6, on EkSg"), "{said}");
    assert_eq!(std::fs::read_to_string(folder.path().join("records.csv")).unwrap(), "mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
