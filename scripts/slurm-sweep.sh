#!/bin/bash
# Submits a sweep to Slurm: job arrays of shards, and a job that merges them. See docs/sweeps.md.
# There is no `set -u`, under which bash 3.2 cannot expand an empty array.
set -eo pipefail

usage() {
    cat >&2 <<END
usage: $0 SHARDS OUTPUT [SBATCH_OPTION...] -- COMMAND...

  $0 100 trees.csv --time=2:00:00 -- matcher solve --family tree:27 --count-by game,initiator,value

The shards and logs go in OUTPUT.shards/. Submitting again resumes them. It prints the job ids of the arrays and the merge.
END
    exit 2
}

refuse() {
    echo "error: $*" >&2
    exit 2
}

# Changes whenever a shard's journal covers more graphs, or finishes one that had run out of time.
progress() {
    { grep -so '"start":[^a-z]*"end":[^a-z]*"finished":[a-z]*' "$1.sweep" || true; } | sort -u | cksum
}

# One task of an array. Slurm sends USR1 shortly before the time limit, and TERM to cancel, preempt or requeue.
run_shard() {
    local count=$1 index=$(($2 + SLURM_ARRAY_TASK_ID)) directory=$3 signal='' status=0 before
    local rows=$directory/$index.rows kills=$directory/$index.kills
    shift 3
    before=$(progress "$rows")
    [[ ${SLURM_RESTART_COUNT:-0} -gt 0 ]] || rm -f "$kills"
    # A job has no standard input. Reading a directory fails, where /dev/null would pass for an input with no graphs.
    SLURM_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1} "$@" --shard "$index/$count" --output "$rows" --resume </ &
    local sweep=$!
    trap 'signal=${signal:-USR1}; kill "$sweep" 2>/dev/null || true' USR1
    trap 'signal=TERM; kill "$sweep" 2>/dev/null || true' TERM
    # A trapped signal ends the wait, but the sweep still has rows to save.
    until status=0; wait "$sweep" || status=$?; ! kill -0 "$sweep" 2>/dev/null; do :; done

    [[ $signal == USR1 && $status -gt 128 || -z $signal && $status -eq 137 ]] || exit "$status"
    # A sweep that is killed outright, say for its memory, gets a few more tries; one that needs time gets all it can use.
    [[ -n $signal ]] || echo killed >>"$kills"
    if [[ $(progress "$rows") == "$before" ]]; then
        echo "shard $index is not requeued, since it made no progress: allow more time or memory, or use --timeout" >&2
    elif [[ -z $signal && $(wc -l <"$kills") -gt 3 ]]; then
        echo "shard $index is not requeued, since it has been killed four times: allow more memory" >&2
    else
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    fi
    exit "$status"
}

run_merge() {
    local count=$1 directory=$2 matcher=$3 output=$4 shards=()
    cd "$directory"
    for ((index = 0; index < count; index++)); do shards+=("$index.rows"); done
    exec "$matcher" merge "${shards[@]}" --output "$output"
}

# Whether a command takes its graphs from a pipe, which its jobs would not have.
reads_a_pipe() {
    local word has_graphs=''
    [[ ${1##*/} == matcher && $2 == solve ]] || has_graphs=yes
    for word in "${@:2}"; do
        case ${word#--input=} in
            - | /dev/stdin | /dev/fd/* | /proc/self/fd/*) return 0 ;;
            --family | --family=* | --graph6 | --graph6=*) has_graphs=yes ;;
            *) [[ $word == solve || ! -f $word ]] || has_graphs=yes ;;
        esac
    done
    [[ -z $has_graphs ]]
}

# The most tasks that one array may have, up to $1.
array_limit() {
    { scontrol show config 2>/dev/null || true; } | awk -v most="$1" '
        match($0, /^MaxArraySize *= *[0-9]+|max_array_tasks=[0-9]+/) {
            limit = substr($0, RSTART, RLENGTH); sub(/.*= */, "", limit)
            if (limit + 0 > 0 && limit + 0 < most + 0) most = limit
        }
        END { print most }'
}

absolute() {
    case $1 in /*) echo "$1" ;; *) echo "$PWD/$1" ;; esac
}

submit() {
    [[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || usage
    local count=$1 output options=() tasks='' program matcher size
    output=$(absolute "$2")
    shift 2
    while [[ $# -gt 0 && $1 != -- ]]; do
        if [[ $1 == --array=* ]]; then tasks=${1#--array=}; else options+=("$1"); fi
        shift
    done
    [[ $# -ge 2 ]] || usage
    shift
    [[ ! -e $output ]] || refuse "$output exists; move it away first"
    ! reads_a_pipe "$@" || refuse "jobs have no standard input; save the graphs in a file and name it, or use --family"
    program=$(type -P -- "$1") || refuse "$1: no such program"
    matcher=$(type -P -- "${program%/*}/matcher" || type -P matcher) || refuse "matcher is neither beside $program nor on the PATH"
    shift
    size=$(array_limit "$count")
    local chosen=${tasks%\%*} all="0-$((count - 1))"
    local throttle=${tasks#"$chosen"}
    [[ $size -eq $count || ${chosen:-$all} == "$all" ]] || refuse "an array here has at most $size tasks, so --array must be $all or $all%N"

    local directory=$output.shards
    mkdir -p "$directory"
    # In the name of a log, Slurm reads % as a pattern.
    local logs=${directory//\%/%%} first last prefix='' after=() job arrays=''
    for ((first = 0; first < count; first += size)); do
        last=$((count - first < size ? count - first - 1 : size - 1))
        [[ $size -eq $count && -n $chosen ]] || chosen=0-$last
        job=$(sbatch --parsable --job-name=sweep --array="$chosen$throttle" --requeue --signal=B:USR1@60 --open-mode=append \
            --output="$logs/$prefix%a.log" "${options[@]}" "${after[@]}" "$0" --shard "$count" "$first" "$directory" "$program" "$@")
        arrays+=:${job%%;*} prefix=$((first + size))+
        # Slurm throttles each array by itself, so throttled ones take turns.
        [[ -z $throttle ]] || after=("--dependency=afterany:${job%%;*}")
    done
    # afterany, since a shard that finds a counterexample exits 1. The merge itself refuses an incomplete set.
    job=$(sbatch --parsable --job-name=merge "${options[@]}" --dependency="afterany$arrays" --no-requeue \
        --output="$logs/merge.log" "$0" --merge "$count" "$directory" "$(absolute "$matcher")" "$output")
    echo "${arrays#:} ${job%%;*}"
}

case $1 in
    --shard) run_shard "${@:2}" ;;
    --merge) run_merge "${@:2}" ;;
    *) submit "$@" ;;
esac
