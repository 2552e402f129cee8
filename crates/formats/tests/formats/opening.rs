//! How a file's name, its first line and the options settle how it is read.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use matcher_formats::{Format, ReadOptions, Reader};

/// The graphs in graph6, or the error.
fn outcome(name: &str, bytes: impl Into<Vec<u8>>, options: ReadOptions) -> String {
    let graphs = Reader::named(Cursor::new(bytes.into()), name, options)
        .and_then(|reader| reader.map(|record| Ok(record?.decode()?.graph.to_graph6())).collect::<Result<Vec<_>, _>>());
    graphs.map_or_else(|error| error.to_string(), |graphs| graphs.join(" "))
}

#[test]
fn a_file_that_cannot_be_graph6_is_read_if_one_format_fits() {
    for text in [
        "Bg\n",
        "# a path\n0 1\n1 2\n",
        "0 1 0.5\n1 2 0.5\n",
        "0 1 0\n1 0 1\n0 1 0\n",
        "c\np tw 3 2\n1 2\n2 3\n",
        "{\n\"edges\": [[0, 1], [1, 2]]}",
        "\nGraph 1, order 3.\n3 2\n0 1  1 2\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
    ] {
        assert_eq!(outcome("path.txt", text, ReadOptions::default()), "Bg", "{text:?}");
    }
}

#[test]
fn any_other_is_refused_with_a_remedy() {
    for (name, text, remedy) in [
        ("-", "a b\nb c\n", "(3 vertices, 2 edges), give --input-format edgelist"),
        ("-", "0 1 2\n1 2 3\n", "(4 vertices, 4 edges), give --input-format adjlist"),
        ("-", "0 1\n1 2\n2 2\n", "line 3: this is not graph6, and no other format fits"),
        ("-", "Bg 1\nBw 1\n", "keep only the strings"),
        ("-", "# 0\n1 7\n# 1\n2 9\n", "this is LGL"),
        ("-", "graph\n[\n]\n", "this is GML"),
        ("-", "strict digraph G {\n}\n", "this is DOT"),
        ("-", "*Vertices 2\n*Edges\n1 2\n", "this is Pajek"),
        ("a.XLSX", "", "save it as CSV"),
        ("a.g6", "0 1\n", "--input-format"),
    ] {
        let message = outcome(name, text, ReadOptions::default());
        assert!(message.contains(remedy), "{text:?}: {message}");
    }
}

#[test]
fn gzip_is_read_to_its_end() {
    let gzip = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).unwrap()
    };
    let joined = [gzip("a,b\n"), gzip("b,c\n")].concat();
    assert_eq!(outcome("path.csv.GZ", joined.clone(), ReadOptions::default()), "Bg");
    assert_ne!(outcome("path.csv.gz", &joined[..joined.len() - 3], ReadOptions::default()), "Bg");
}

#[test]
fn the_user_settles_the_header() {
    for (name, text, with, without) in [
        ("a.csv", "0,1\n1,2\n2,3\n", "Bg", "Ch"),
        ("a.csv", "who,whom\nann,bob\n", "A_", "C`"),
        ("a.edges", "5 2\n0 1\n1 2\n", "Dg?", "Ch"),
        ("a.edges", "source target\ntarget a\n", "A_", "Bg"),
    ] {
        let read = |header| outcome(name, text, ReadOptions { header: Some(header), ..ReadOptions::default() });
        assert_eq!([read(true), read(false)], [with, without], "{text:?}");
    }
    let with = ReadOptions { header: Some(true), ..ReadOptions::default() };
    assert!(outcome("a.edges", "5 3\n0 1\n1 2\n", with).contains("do not count"));
    assert!(outcome("a.csv", "id,a,b\n7,0,1\n8,1,2\n", with).contains("which two columns"));
}

#[test]
fn arcs_are_edges_only_on_request() {
    for (format, text) in [
        (Format::Graph6, "&BP?\n"),
        (Format::EdgeList, "0 -> 1\n2 <- 1\n"),
        (Format::EdgeList, "% asym unweighted\n1 2\n2 1\n2 3\n"),
        (Format::Table, "Source,Target,Type\na,b,Directed\nb,c,Directed\n"),
        (Format::AdjacencyList, "1: 2\n2: 3\n3:\n"),
        (Format::Matrix, "010\n001\n000\n"),
        (Format::Dimacs, "p sp 3 2\na 1 2 7\na 2 3 7\n"),
        (Format::Json, r#"{"directed": true, "edges": [[0, 1], [1, 2]]}"#),
    ] {
        let read = |undirected| outcome("-", text, ReadOptions { format: Some(format), header: None, undirected });
        assert!(read(false).contains("--undirected") && read(true) == "Bg", "{text:?}: {}", read(true));
    }
}
