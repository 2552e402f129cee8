use crate::support::matcher;

#[test]
fn members_come_one_a_line_and_in_the_same_order_on_any_number_of_threads() {
    assert_eq!(matcher("generate grid2:3").ok(), "EkSg\n");
    assert_eq!(matcher("generate grid2:3 --format csv").ok(), "graph6,order,size\nEkSg,6,7\n");
    let trees = matcher("generate tree:15 --threads 1").ok();
    assert_eq!(trees.lines().count(), 7_741);
    assert!(matcher("generate tree:15 --threads 4").ok() == trees);
}

#[test]
fn families_multiply_and_follow_one_another() {
    assert_eq!(matcher("generate path:2×path:3 complete:2..3").ok(), "EkSg\nA_\nBw\n");
    assert!(matcher("generate tree:40×tree:40").refused().contains("too large"));
}

#[test]
fn forests_add_the_disconnected_members() {
    let count = |flags| matcher(&format!("generate forest-d:9 {flags}")).ok().lines().count();
    assert_eq!((count(""), count("--forests")), (1, 3));
}

#[test]
fn both_commands_have_completions() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(matcher(&format!("completions {shell}")).ok().contains("count-by"));
        assert!(matcher(&format!("completions {shell} verify")).ok().contains("max-m"));
    }
}
