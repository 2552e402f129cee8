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
