#!/bin/bash
# Submits a sweep to Slurm: a job array of shards, and a job that merges them. See docs/sweeps.md.
set -euo pipefail

usage() {
    cat >&2 <<END
usage: $0 SHARDS OUTPUT [SBATCH_OPTION...] -- COMMAND...

  $0 100 trees.csv --time=2:00:00 -- matcher solve --family tree:27 --count-by game,initiator,value

The shards and logs go in OUTPUT.shards/. Submitting again resumes them. It prints the two job ids.
END
    exit 2
}

# One task of the array. Slurm sends USR1 shortly before the time limit, and TERM to cancel, preempt or requeue.
run_shard() {
    local count=$1 directory=$2 signal='' status=0 threads=(--threads "${SLURM_CPUS_PER_TASK:-1}")
    shift 2
    [[ " $* " == *" --threads"* ]] && threads=()
    "$@" "${threads[@]}" --shard "$SLURM_ARRAY_TASK_ID/$count" --output "$directory/$SLURM_ARRAY_TASK_ID.rows" --resume &
    local sweep=$!
    trap 'signal=${signal:-USR1}; kill "$sweep" 2>/dev/null || true' USR1
    trap 'signal=TERM; kill "$sweep" 2>/dev/null || true' TERM
    # A trapped signal ends the wait, but the sweep still has rows to save.
    until status=0; wait "$sweep" || status=$?; ! kill -0 "$sweep" 2>/dev/null; do :; done

    # A sweep that is killed outright, say for its memory, gets a few more tries; one that needs time gets many.
    local restarts=${SLURM_RESTART_COUNT:-0}
    if [[ $signal == USR1 && $status -gt 128 && $restarts -lt 1000 || -z $signal && $status -eq 137 && $restarts -lt 3 ]]; then
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    fi
    exit "$status"
}

run_merge() {
    local count=$1 directory=$2 matcher=$3 output=$4 shards=()
    for ((index = 0; index < count; index++)); do shards+=("$directory/$index.rows"); done
    exec "$matcher" merge "${shards[@]}" --output "$output"
}

submit() {
    [[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || usage
    local count=$1 output options=() program matcher array merge
    output=$(realpath -m -- "$2")
    shift 2
    while [[ $# -gt 0 && $1 != -- ]]; do options+=("$1"); shift; done
    [[ $# -ge 2 ]] || usage
    [[ ! -e $output ]] || { echo "error: $output exists; move it away first" >&2; exit 2; }
    program=$(type -P -- "$2") || { echo "error: $2: no such program" >&2; exit 2; }
    matcher=$(type -P -- "$(dirname -- "$program")/matcher" || type -P matcher) ||
        { echo "error: matcher is neither beside $program nor on the PATH" >&2; exit 2; }
    shift 2

    local directory=$output.shards
    mkdir -p -- "$directory"
    # In the name of a log, Slurm reads % as a pattern.
    local logs=${directory//%/%%}
    array=$(sbatch --parsable --job-name=sweep --array="0-$((count - 1))" --requeue --signal=B:USR1@60 \
        --open-mode=append --output="$logs/%a.log" "${options[@]}" "$0" --shard "$count" "$directory" "$program" "$@")
    # afterany, since a shard that finds a counterexample exits 1. The merge itself refuses an incomplete set.
    local merge_options=()
    for option in "${options[@]}"; do [[ $option == --array=* ]] || merge_options+=("$option"); done
    merge=$(sbatch --parsable --job-name=merge "${merge_options[@]}" --dependency="afterany:${array%%;*}" --no-requeue \
        --output="$logs/merge.log" "$0" --merge "$count" "$directory" "$matcher" "$output")
    echo "${array%%;*} ${merge%%;*}"
}

case ${1:-} in
    --shard) run_shard "${@:2}" ;;
    --merge) run_merge "${@:2}" ;;
    *) submit "$@" ;;
esac
