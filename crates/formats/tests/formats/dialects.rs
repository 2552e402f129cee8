//! The ways in which programs and people write each format, and what is refused.

use matcher_formats::vertex_label;

use crate::read;

/// Each graph as its names in order, then its graph6 string.
#[track_caller]
fn gives(format: &str, expected: &str, texts: &[&str]) {
    for text in texts {
        let entries = read(format, text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let shown = entries.into_iter().map(|entry| entry.names.unwrap().join("|") + " " + &entry.graph.to_graph6());
        assert_eq!(shown.collect::<Vec<_>>().join(" / "), expected, "{text:?}");
    }
}

#[track_caller]
fn refuses(format: &str, cases: &[(&str, usize, &str)]) {
    for &(text, line, cause) in cases {
        let error = read(format, text).expect_err(text);
        assert!(error.line == Some(line) && error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn edge_lists() {
    gives(
        "edgelist",
        "a|b|c Bg",
        &[
            "a b\nb c",
            "\u{feff}# path\r\n\r\n  a\tb  # first\r\nb c\r\nb a\r\n",
            "a,b\nb, c,\n",
            "a -- b;\nb -- c;\n",
            "a <-> b\nb \\[UndirectedEdge] c\n",
            "('a', 'b', None)\n('b', 'c', None)\n",
            "[(a, b), (b, c)]\n",
            "Source Target Weight\na b 1.5\nb c 2\n",
            "a b {'label': ':) ,', 'w': 1}\nb c {}\n",
        ],
    );
    gives("edgelist", "node1|node2|node3 Bg", &["node1 node2\nnode2 node3\n", "node1 node2 {}\nnode2 node3 {}\n"]);
    gives("edgelist", "New York|Old Town|Hill Bg", &["New York\tOld Town\t{}\nOld Town\tHill\t{}\n"]);
    gives("edgelist", "2|9|10 Bg", &["10 9\n9 2\n"]);
    gives("edgelist", "New York|(0, 1)|frozenset({1, 2}) Bg", &["\"New York\" (0, 1)\n(0, 1) frozenset({1, 2}) {}\n"]);
    refuses(
        "edgelist",
        &[
            ("a b\nb b\n", 2, "`b` has a loop"),
            ("a b\n\nc\n", 3, "two vertices"),
            ("a -> b\n", 1, "directed"),
            ("New York Boston\n", 1, "double quotes"),
            ("New York,Boston\n", 1, "double quotes"),
            ("0 1 2\n1 2\n", 1, "adjlist"),
            ("a => b\n", 1, "`=>` has no place"),
            ("1 to 2\n2 to 3\n", 1, "`to` is on every line"),
            ("1 2\n2 3\n1.0 3\n", 1, "one vertex or two"),
            ("(0, 1), (1, 2)\n", 1, "one edge or two"),
            ("a b\nBoston\tRoute 66\n", 2, "a tab and a space"),
            ("source target\nsource a\n", 1, "--header"),
            ("node1 node2\nnode3 node4\n", 1, "--header"),
            ("V1 V2\n1 1 2\n", 2, "loop"),
            ("% bip unweighted\n1 2\n", 1, "bipartite"),
            ("5 2\n0 1\n1 2\n", 1, "a count"),
            ("a (b\n", 1, "never closed"),
            ("a b\rb c\r", 1, "control character"),
            ("My graph\n0 1\n1 2\n", 1, "a title"),
            ("4 3\n0 1\n1 2\n2 3\n", 1, "a count"),
            ("4 3\n1 2\n1 3\n1 4\n", 1, "a count"),
        ],
    );
}

#[test]
fn edge_tables() {
    gives(
        "csv",
        "a|b|c Bg",
        &[
            "a,b\nb,c",
            "a\tb\t1,5\nb\tc\t2,5\n",
            "sep=;\nFROM;TO;Weight\na;b;0,5\n;;\n\nb;c;1\n",
            "Ladder, first try\n\nSource;Target\na;b\nb;c\n",
            "Title,,\n,,\n,source,target\n,a,b\n,b,c\n",
            "Id,Target,Type,Source\n7,b,Undirected,a\n8,c,Undirected,b\n",
            "source , target\n a , \"b\"\nsource,target\nb,c\n",
            "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
            "target,source,\nb,a,0\nc,b,1\n",
            "0,1\na,b\nb,c\n",
            ",0,1,2\n0,a,b,5\n1,b,c,7\n",
            "a,b,{'w': 1, 'c': 2}\nb,c,{}\n",
            "source|target\ra|b\rb|c\r",
        ],
    );
    gives(
        "csv",
        "0|1|2 Bg",
        &["0,1\n1,2\n", "u,v\n0,1.0\n1E+00,2.0\n", ",0,1\n0,0,1\n1,1,2\n2,2,1\n", "0,1,1\n1,2,1\n"],
    );
    gives("csv", "0|1|2 Bw", &["0,1,2\n0,2,1\n1,2,1\n"]);
    gives("csv", "node1|node2|node3 Bg", &["node1,node2\nnode2,node3\n"]);
    refuses(
        "csv",
        &[
            ("person,friend\nann,bob\n", 1, "may be a header"),
            ("Title\na,b\nb,c\n", 1, "may be a title"),
            ("source,target\r\n\r\n\r\na,b\r\n\r\nc,\r\n", 6, "only `c`"),
            ("source,target\na,Smith, J\n", 2, "double quotes"),
            ("source,target,kind\na,Smith, J,x\n", 2, "more cells"),
            ("0,1,2\n1,2,3\n2,3,4\n", 1, "may be an index"),
            ("a,b,friend\n", 1, "head the two columns"),
            ("Source,Target,Type\na,b,Directed\n", 2, "directed"),
            ("source,target\na,\"b\nb,c\n", 2, "never closed"),
            ("a,b\nb,b\n", 2, "loop"),
            ("u,v\n", 1, "a header and no edges"),
            ("a,b\nsource,target\nb,c\n", 1, "part of the graph"),
            ("1;2;3\n2;3;4\n3;4\n", 3, "adjlist"),
            ("(0, 1)\n(1, 2)\n", 1, "edgelist"),
        ],
    );
}

#[test]
fn matrices_in_tables() {
    gives(
        "csv",
        "a|b|c Bg",
        &[
            ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
            "Path\n\nname;a;b;c;\nc;0,0;1,0;0,0;\na;0;1;0;\nb;1;0;1;\n",
            ",a,b,c\na,,1,\nb,1,,1\nc,,1,\n",
            "a,b,c\nFALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n",
            "a\tb\tc\na\t0\t1\t0\nb\t1\t0\t1\nc\t0\t1\t0\n",
        ],
    );
    gives("csv", "0|1|2 Bg", &["0,1,0\n1,0,1\n0,1,0\n", "0,1,2\n0,1,0\n1,0,1\n0,1,0\n", "0,5,0\n5,0,2\n0,2,0\n"]);
    refuses(
        "csv",
        &[
            (",a,b,c\na,0,1,0\nb,0,0,1\nc,0,1,0\n", 2, "not symmetric"),
            (",a,b,c\na,0,1,0\nb,1,0,1\n", 1, "not square"),
            (",a,b\na,0,1\nb,1,0\nc,0,1\n", 4, "not square"),
            (",a,b,c\na,0,1,0\nb,1,0,1\nd,0,1,0\n", 4, "`d` has no column"),
            (",a,b,c\na,0,1,0\nb,1,0,x\nc,0,1,0\n", 3, "`x` is not a matrix entry"),
        ],
    );
}

#[test]
fn adjacency_lists() {
    gives("adjlist", "a|b|c Bg", &["a b\n\nb c\nc\n", "# path\na: b\nb: a, c\nc: b\n", "a : b;\nb : a c;\nc : b;\n"]);
    gives("adjlist", "a|b|c Bg", &["{'a': ['b'],\n 'b': ['a', 'c']}\n", "a: [b]\nb: {a, c}\nc: [b]\n"]);
    gives("adjlist", "New York|Old Town|Hill Bg", &["New York\tOld Town\nOld Town\tHill\nHill\n"]);
    gives("adjlist", "0|1|2 Bg", &["1\t0 2\n"]);
    gives("adjlist", "x:a|x:b A_", &["x:a x:b\n"]);
    gives("lst", "1|2 A_ / 1 @", &["\n1:2\r\n2:1\r\n\r\n\r\n1:\r\n"]);
    refuses(
        "lst",
        &[
            ("1: 2\n2: 1 3\n", 2, "`3` has no line of its own"),
            ("1: 2\n2:\n", 1, "not `2` to `1`; directed"),
            ("1: 2\n2: 1\n1: 2\n", 3, "empty line between graphs"),
            ("1: 2\n2 1\n", 2, "colon"),
            ("1: 1\n", 1, "loop"),
            ("0 1\n1 {}\n", 2, "`{}` has no place"),
            ("a\tb c\n", 1, "`b c` has no line"),
            ("# GMT now\nNew York Rome\nRome\n", 2, "`York` has no line"),
        ],
    );
}

#[test]
fn matrices() {
    gives(
        "mat",
        "0|1|2 Bg",
        &["010\n101\n010", "[[0, 1, 0],\n [1, 0, 2],\n [0, 2, 0]]\n", "0.0 1e0 0\n\n1 0 1\n0 1 0\n"],
    );
    gives("mat", "0|1 A_ / 0 @", &["0 1\n1 0\n\n0\n"]);
    refuses("mat", &[("0 1\n1 0 0\n", 2, "2 columns"), ("0 1 0\n1 0 0\n", 1, "not square"), ("0 1\n1 1\n", 2, "loop")]);
}

#[test]
fn dimacs() {
    gives(
        "dimacs",
        "1|2|3 Bg",
        &[
            "c x\nP EDGE 3 2\nv 0 0\nE 1 2\ne 2 3\n",
            "p tw 3 2\n1 2\n2 3\n",
            "p col 3 4\nn 1 5\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        ],
    );
    refuses(
        "dimacs",
        &[
            ("p edge 3 3\ne 1 2\ne 2 3\n", 1, "promises 3 edges"),
            ("p edge 3 1\ne 0 1\n", 2, "out of range"),
            ("c x\rp edge 2 0\r", 1, "carriage return"),
            ("e 1 2\n", 1, "p edge"),
            ("p sp 2 1\na 1 2 3\n", 1, "directed"),
            ("p edge 99999999999 0\n", 1, "99999999999 vertices is over the limit"),
        ],
    );
}

#[test]
fn matrix_market() {
    let file = |rest: &str| format!("%%MatrixMarket matrix {rest}");
    gives(
        "mtx",
        "1|2|3 Bg",
        &[
            &file("coordinate pattern symmetric\n% path\n3 3 2\n2 1\n3 2\n"),
            &file("coordinate real general\n3 3 5\n1 2 .5\n2 1 .5\n2 3 1\n3 2 1\n1 3 0\n"),
            &file("array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n"),
        ],
    );
    refuses(
        "mtx",
        &[
            (&file("coordinate pattern general\n3 3 1\n2 1\n"), 1, "not symmetric"),
            (&file("coordinate pattern symmetric\n3 3 2\n2 1\n"), 2, "promise 2 entries"),
            (&file("coordinate pattern general\n3 2 1\n2 1\n"), 2, "not square"),
        ],
    );
}

#[test]
fn showg() {
    let bodies = ["0 : 1;\n1 : 0\n 2;\n2 : 1;", "0 : 1;\n1 : 2;\n2 : ;", "010\n101\n010", "1 0\n1", "3 2\n0 1  1 2"];
    for body in bodies {
        let graph = format!("\nGraph 1, order 3.\n{body}\n");
        gives("showg", "0|1|2 Bg / 0|1|2 Bg", &[&graph.repeat(2)]);
    }
    gives("mat", "0|1|2 Bg", &["3\n010\n101\n010\n"]);
    refuses("showg", &[("3\n0 : 1;\n", 1, "ends within"), ("2\n0 : 2;\n", 2, "out of range")]);
}

#[test]
fn graphml() {
    gives(
        "graphml",
        "a&b|c A_ / d @",
        &[
            "<g:graphml xmlns:g='urn:g'><g:graph><g:node id='a&amp;b'/><g:node id='c'/><g:edge source='c' target='a&amp;b'/>\
         </g:graph><g:graph><g:node id='d'/></g:graph></g:graphml>",
        ],
    );
    gives(
        "graphml",
        "x|y A_",
        &["<graphml><key id='k' for='node' attr.name='name'/><graph><node id='n0'><data key='k'>x</data></node>\
         <node id='n1'><data key='k'>y</data></node><edge source='n0' target='n1'/></graph></graphml>"],
    );
    let graph = |inner| format!("<graphml><graph><node id='a'/><node id='b'/>\n{inner}</graph></graphml>");
    refuses(
        "graphml",
        &[
            (&graph("<edge source='a' target='b' directed='true'/>"), 2, "directed"),
            (
                &graph("<edge source='a' target='b'/>").replace("<graph>", "<graph edgedefault='directed'>"),
                1,
                "directed",
            ),
            (&graph("<edge source='a' target='z'/>"), 2, "`z`"),
            (&graph("<edge source='a'/>"), 2, "no `target`"),
            (&graph("<node id='a'/>"), 2, "twice"),
            (&graph("<node id='c'><graph/></node>"), 2, "nested"),
            (&graph("<edge>"), 2, "XML"),
            ("<gexf/>", 1, "read_gexf"),
            ("<svg/>", 1, "`svg`"),
        ],
    );
}

#[test]
fn node_link_json() {
    gives(
        "json",
        "a|b|c Bg",
        &[
            r#"{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "edges": [{"source": "a", "target": "b"}, ["b", "c"]]}"#,
            r#"[{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": [{"source": 0, "target": 1}, [1, 2]]}]"#,
            r#"{"directed": false, "edges": [["a", "b"], ["b", "c"]]}"#,
        ],
    );
    gives("json", "1|2|3 Bg", &[r#"{"nodes": [{"name": 1}, {"name": 2}, {"name": 3}], "edges": [[1, 2], [2, 3]]}"#]);
    gives("json", "(0, 0)|(0, 1) A_", &[r#"{"nodes": [{"id": [0, 0]}, {"id": [0, 1]}], "links": [[[0,0], [0,1]]]}"#]);
    for format in ["json", "jsonl"] {
        gives(format, "1|2 A_ / 3 @", &["{\"edges\": [[1, 2]]}\n\n{\"nodes\": [3], \"edges\": []}\n"]);
        refuses(
            format,
            &[
                ("\n{\"directed\": true, \"links\": []}", 2, "directed"),
                ("\n{\"n\": 4, \"edges\": [[0, 1]]}", 2, "`n` may count"),
                ("\n{\"nodes\": [{\"name\": 1}, {\"name\": 0}], \"edges\": [[0, 1]]}", 2, "name or its position"),
                ("\n{\"nodes\": [1]}", 2, "missing field `links`"),
                ("\n{\"nodes\": [1], \"links\": [[1, 2]]}", 2, "`2`"),
                ("\n{\"links\": [[1, 1]]}", 2, "loop"),
                ("\n{\"links\": [[1, 2]]", 2, "EOF"),
            ],
        );
    }
}

#[test]
fn oversized_input_is_refused() {
    let edges: String = (0..1025).map(|vertex| format!("{vertex},{}\n", vertex + 1)).collect();
    for (format, line) in [("edgelist", 1025), ("csv", 1025), ("adjlist", 1024)] {
        refuses(format, &[(&edges, line, "over the limit of 1024")]);
    }
    refuses("mat", &[(&"0 ".repeat(1025), 1, "1025 vertices is over the limit")]);
    refuses("graph6", &[(&"?".repeat(5 << 20), 1, "over the limit of 4 MiB")]);
    refuses(
        "json",
        &[(&format!("{{\"links\": [[{}{}, 1]]}}", "[".repeat(9999), "]".repeat(9999)), 1, "recursion limit")],
    );
    let nested = |depth| read("graphml", format!("<graphml>{}{}</graphml>", "<a>".repeat(depth), "</a>".repeat(depth)));
    assert_eq!(nested(65_000), Ok(vec![]));
    assert!(nested(99_999).unwrap_err().to_string().contains("too deeply nested"));
}

#[test]
fn labels_never_start_a_formula() {
    for name in
        ["=A1", "+1", "-1", "@x", "\t=1", "\r=1", " =1", "a;=1", "a;\"=1", "a; =1", "a\n=1", "a;", "a;\"", "\"=1"]
    {
        let cell = [vertex_label(name), vertex_label(name)].join("-");
        let is_inert = |part: &str| !part.trim_start().starts_with(['=', '+', '-', '@']);
        assert!(cell.split(';').all(is_inert) && !cell.contains(char::is_control), "{cell}");
    }
    assert_eq!(vertex_label("a;1"), "a;1");
}

#[test]
fn names_that_look_alike() {
    gives("csv", "a|A|Zoë Bw", &["a,A\nA,Zoe\u{308}\nZoë,a\n"]);
    gives("csv", "source|target A_", &[",source,target\nsource,0,1\ntarget,1,0\n"]);
    assert!(read("csv", "Ann,Bob\nBob,ANN\n").unwrap_err().cause.contains("`Ann` and `ANN` may be one vertex"));
}

#[test]
fn a_file_with_no_edge_or_vertex_holds_no_graph() {
    for format in matcher_formats::Format::ALL {
        assert_eq!(read(&format.to_string(), "\n"), Ok(vec![]));
    }
}
