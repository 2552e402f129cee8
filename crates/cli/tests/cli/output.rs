//! `--output` and pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use tempfile::tempdir;

use crate::support::{matcher, until};

#[test]
fn an_existing_file_is_replaced_only_by_force_and_only_by_results() {
    let directory = tempdir().unwrap();
    let solve = |flags: &str| matcher(&format!("solve --output out.csv {flags}")).dir(&directory);
    let contents = || fs::read_to_string(directory.path().join("out.csv"));
    solve("").stdin("not a graph\n").refused();
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    fs::write(directory.path().join("out.csv"), "precious\n".repeat(99)).unwrap();
    assert!(solve("--graph6 Bw").refused().contains("--force"));
    solve("--force").stdin("not a graph\n").refused();
    assert!(contents().unwrap().starts_with("precious"));
    assert_eq!(solve("--graph6 Bw --force").ok(), "");
    assert_eq!(contents().unwrap(), matcher("solve --graph6 Bw").ok());
}

#[cfg(unix)]
#[test]
fn an_input_is_never_written_to_under_any_name() {
    let directory = tempdir().unwrap();
    let shell = |line| crate::support::shell(line).dir(&directory);
    shell("echo Bw >in.g6; ln in.g6 hard; ln -s in.g6 soft; ln in.g6 out.sweep").ok();
    for line in [
        "matcher solve in.g6 --force --output ./in.g6",
        "matcher solve in.g6 --force --output hard",
        "matcher solve in.g6 --resume --output soft",
        "matcher solve in.g6 --force --output out",
        "matcher solve --force --output in.g6 <in.g6",
        "matcher solve in.g6 --game star --initiator max --force --certificate in.g6",
        "verify --input in.g6 --force --output in.g6",
    ] {
        assert!(shell(line).refused().contains("one of the inputs"), "{line}");
    }
    assert_eq!(shell("cat in.g6").ok(), "Bw\n");
    shell("matcher solve in.g6 --output /dev/null").ok();
}

#[test]
fn a_file_being_written_is_locked() {
    let directory = tempdir().unwrap();
    let mut first = matcher("solve --output out.csv --shard 0/1").dir(&directory).spawn();
    first.stdin.as_mut().unwrap().write_all(b"Bw\n").unwrap();
    until(|| directory.path().join("out.csv").metadata().is_ok_and(|file| file.len() > 0));
    for second in ["solve --graph6 Bw --output out.csv --force", "solve --output out.csv --resume", "merge out.csv"] {
        assert!(matcher(second).dir(&directory).refused().contains("locked"));
    }
    assert!(first.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in ["generate tree:30", "solve --family connected:11", "solve --family tree:2..40 --where order<3"] {
        let mut child = matcher(command).spawn();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_fails_leaves_the_old_file_whole() {
    let directory = tempdir().unwrap();
    let shell = |line: &str| crate::support::shell(line).dir(&directory);
    for line in [
        "printf 'Bw\\nB\\n' | matcher solve --count-by order --force --output old",
        "printf 'Bw\\nB\\n' | matcher solve --format table --force --output old",
        "printf 'Bw\\nB\\n' | matcher table --force --output old",
        "trap '' XFSZ; ulimit -f 0; matcher solve --family grid:4x5 --game star/min --force --certificate old",
    ] {
        shell(&format!("echo precious >old; {line}")).refused();
        assert_eq!(shell("cat old; rm -f old.sweep-part*; ls").ok(), "precious\nold\n", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_permissions() {
    let directory = tempdir().unwrap();
    for format in ["csv", "table"] {
        let line = format!(
            "matcher solve --graph6 Bw --format {format} --force --output link; grep -c Bw real; ls -l real link"
        );
        let shell =
            crate::support::shell(&format!("echo old >real; chmod 600 real; ln -sf real link; {line} | cut -c1-10"));
        let listing = shell.dir(&directory).ok();
        assert!(listing.starts_with("6\nl") && listing.ends_with("\n-rw-------\n"), "{listing}");
    }
}

#[test]
fn a_certificate_may_go_to_standard_output() {
    let directory = tempdir().unwrap();
    let certificate = matcher("solve --graph6 EkSg --game star/min --certificate -").dir(&directory).ok();
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    fs::write(directory.path().join("c.json"), certificate).unwrap();
    assert!(matcher("check c.json").dir(&directory).ok().contains("star/min = 2"));
}
