//! What a sweep relies on: batches, line numbers, and no waiting on a slow pipe.

use std::io::{self, Read};

use matcher_formats::{Format, Reader};
use matcher_graph::Graph;

use crate::read;

#[test]
fn an_error_follows_the_records_before_it() {
    let mut batches = Reader::new(&b"Ch\n:Bd\n>E geng: bad option\nCh\n"[..], Format::Graph6).batches();
    assert_eq!(batches.next().unwrap().unwrap().iter().map(|record| record.line()).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(batches.next().unwrap().unwrap_err().to_string(), "line 3: the generator failed: geng: bad option");
    assert!(batches.next().is_none());
}

#[test]
fn a_batch_does_not_wait_for_more_input() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would wait")
        }
    }
    for arrived in ["Ch\nBw\n", "Ch\nBw\nC", "Ch\nBw\n\n", "Ch\nBw\n>Z done\n"] {
        let mut batches = Reader::new(arrived.as_bytes().chain(Stalled), Format::Graph6).batches();
        assert_eq!(batches.next().unwrap().unwrap().len(), 2);
    }
}

#[test]
fn only_a_normal_line_stands_for_its_graph6() {
    let mut graph = Graph::default();
    let normal = Reader::new(&b"Bw\nB~\nBg\n:Bd\n~??Bw\n"[..], Format::Graph6).map(|record| {
        let record = record.unwrap();
        record.decode_into(&mut graph).unwrap();
        assert_eq!(record.graph6().is_some(), *record.bytes() == *graph.to_graph6().as_bytes());
        graph.to_graph6()
    });
    assert_eq!(normal.collect::<Vec<_>>(), ["Bw", "Bw", "Bg", "Bg", "Bw"]);
}

#[test]
fn damaged_sparse6_is_refused() {
    assert!(read("sparse6", ":Bd~~\n").unwrap_err().cause.contains("beyond its last vertex"));
}

#[test]
fn a_sparse6_line_must_be_whole() {
    assert!(
        read("sparse6", ":Bd\n:Bd").unwrap_err().to_string().starts_with("line 2: this sparse6 line has no line end")
    );
}

#[test]
fn graphs_of_several_lines_come_in_batches_too() {
    let text = "Graph 1, order 2.\n  0 : 1;\n  1 : 0;\n\n".repeat(500);
    let lens: Vec<_> =
        Reader::new(text.as_bytes(), Format::Showg).batches().map(|batch| batch.unwrap().len()).collect();
    assert!(lens.iter().sum::<usize>() == 500 && lens.len() < 50, "{lens:?}");
}
