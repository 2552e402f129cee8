//! `scripts/slurm-sweep.sh`, with stand-ins for Slurm's commands. `.ci/checks/slurm.sh` tries the real ones.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::support::{Run, matcher, shell};

/// `sbatch` runs each task of a job at once, and `scontrol` allows arrays of 3 and logs what else it is asked.
const STAND_INS: &str = r#"
cat >sbatch <<'END'
#!/bin/sh
last=0
while case $1 in --array=*) last=${1#*0-}; last=${last%\%*} ;; --*) ;; *) false ;; esac; do shift; done
[ "$last" -lt 3 ] || exit 1
task=0
while [ $task -le "$last" ]; do SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$task "$@" >&2; task=$((task + 1)); done
echo 7
END
cat >scontrol <<'END'
#!/bin/sh
if [ "$1" = show ]; then echo 'MaxArraySize            = 3'; else echo "$@" >>requeued; fi
END
chmod +x sbatch scontrol"#;

fn cluster() -> TempDir {
    let directory = tempdir().unwrap();
    shell(STAND_INS).dir(&directory).ok();
    directory
}

fn script(directory: &TempDir, arguments: &str) -> Run {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/slurm-sweep.sh");
    shell(&format!("PATH=\"$PWD:$PATH\" SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0 '{script}' {arguments}"))
        .dir(directory)
}

#[test]
fn more_shards_than_an_array_holds_merge_into_the_unsharded_rows() {
    let directory = cluster();
    assert_eq!(script(&directory, "7 out.csv --array=0-6%2 -- matcher solve --family tree:9").ok(), "7:7:7 7\n");
    assert_eq!(fs::read_to_string(directory.path().join("out.csv")).unwrap(), matcher("solve --family tree:9").ok());
}

#[test]
fn standard_input_is_refused() {
    let directory = cluster();
    for command in ["matcher solve", "matcher solve --game star -", "verify --input -"] {
        assert!(
            script(&directory, &format!("2 out.csv -- {command}"))
                .stdin("Bw\n")
                .refused()
                .contains("no standard input")
        );
    }
    // Behind a wrapper, it is the jobs that fail.
    assert!(script(&directory, "2 out.csv -- env matcher solve").stdin("Bw\n").run().stderr.contains("standard input"));
    assert!(!directory.path().join("out.csv").exists());
}

#[test]
fn a_task_is_requeued_while_it_makes_progress_and_after_at_most_three_kills() {
    let directory = cluster();
    let requeues = |sweep: &str, times: usize| {
        let task = format!("--shard 1 0 . sh -c '{sweep}' sh");
        for restarts in 0..times {
            script(&directory, &task).env("SLURM_RESTART_COUNT", (10 + restarts).to_string()).run();
        }
        let log = directory.path().join("requeued");
        let count = fs::read_to_string(&log).unwrap_or_default().lines().count();
        fs::write(log, "").unwrap();
        count
    };
    let progress = r#"echo "\"start\":[$$,0],\"end\":[0,0],\"finished\":true" >>0.rows.sweep"#;
    let warned = "sleep 0.3; kill -USR1 $PPID; exec sleep 9";
    assert_eq!(requeues(warned, 1), 0);
    assert_eq!(requeues(&format!("{progress}; {warned}"), 4), 4);
    assert_eq!(requeues(&format!("{progress}; kill -KILL $$"), 5), 3);
}
