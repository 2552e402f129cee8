//! Vertices as a user names them.

use matcher_formats::{read_positions, read_rounds, read_vertices, vertex_label};

fn names() -> [String; 4] {
    ["1", "10", "New York", "a;=b: \"c\""].map(String::from)
}

#[test]
fn names_read_back_as_they_are_printed() {
    let [one, ten, city, odd] = names().map(|name| vertex_label(&name).into_owned());
    assert_eq!(read_vertices(&format!("{ten},{one} {odd}, New York"), &names()), Ok(vec![1, 0, 3, 2]));
    let line = format!("{odd}: {one} {odd}; {ten}: {city} {ten};");
    assert_eq!(read_rounds(&line, &names()), Ok(vec![(3, vec![0, 3]), (1, vec![2, 1])]));
    assert!(read_vertices("1,100", &names()).unwrap_err().contains("`100`"));
    assert!(read_rounds("1 10", &names()).unwrap_err().contains("a colon"));
}

#[test]
fn positions_are_read_as_people_save_them() {
    let read = |text| read_positions(text, &names()[1..3]).map_err(|error| error.to_string());
    for text in [
        "10 0 1.5\nNew York -2 0",
        "\u{feff}name;x;y\r\n\"New York\";-2;0\r\n;;\r\n10;0;1,5\r\n",
        ",0,1\n10,0,1.5\nNew York,-2,0\n",
    ] {
        assert_eq!(read(text), Ok(vec![[0.0, 1.5], [-2.0, 0.0]]), "{text:?}");
    }
    for (text, cause) in
        [("10 0 0\n10 1 1", "line 2: vertex `10` is placed twice"), ("11 0 0", "`11`"), ("10 0 nan", "its x and its y")]
    {
        assert!(read(text).unwrap_err().contains(cause), "{text:?}");
    }
}
