#!/bin/bash
# Runs scripts/slurm-sweep.sh on a private one-node Slurm that listens only on loopback. One task is killed, one is
# warned of its time limit and one is requeued by Slurm; the merged output must be that of the unsharded run.
set -euo pipefail

if ! type -P slurmctld munged >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends slurm-wlm munge >/dev/null
fi
submit=$PWD/scripts/slurm-sweep.sh
PATH=${BINARIES:-$PWD/target/release}:$PATH
work=$(mktemp -d)
chmod 755 "$work"
cd "$work"

daemons=()
clean_up() {
    local status=$?
    [[ $status -eq 0 ]] || tail -n 20 ./*.log ./*.shards/*.log || true
    touch open
    if [[ ${#daemons[@]} -eq 3 ]]; then timeout 5 scancel --me || true; fi
    for daemon in "${daemons[@]}"; do if kill "$daemon"; then wait "$daemon" || true; fi; done
    rm -rf "$work"
}
trap clean_up EXIT

await() {
    for _ in {1..450}; do "$@" && return; sleep 0.2; done
    echo "gave up waiting for: $*" >&2
    return 1
}
job_has() { scontrol -o show job "$1" | grep -q -- "$2"; }
is_idle() { [[ $(timeout 3 sinfo -h -o %t) == idle ]]; }
is_over() { [[ -z $(squeue -h) ]]; }

host=$(hostname -s)
# The daemons bind to the address of the host's name.
[[ $(getent ahostsv4 "$host") == 127.* ]] || { echo "$host must resolve to a loopback address" >&2; exit 1; }
export SLURM_CONF=$work/slurm.conf
mkdir state spool
cat >"$SLURM_CONF" <<END
ClusterName=check
MaxArraySize=4
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
# A requeued job waits until its old credential has expired.
AuthInfo=socket=$work/munge.socket,cred_expire=10
SchedulerParameters=batch_sched_delay=0,sched_interval=1,bf_interval=1
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=4
PartitionName=check Nodes=ALL Default=YES
END
mungekey --create --keyfile="$work/munge.key"
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munged.pid" \
    --seed-file="$work/munged.seed" &>munged.log &
daemons=($!)
await test -S munge.socket
slurmctld -D &>slurmctld.log &
daemons=($! "${daemons[@]}")
slurmd -D &>slurmd.log &
daemons=($! "${daemons[@]}")
await is_idle

# Each task gets half its input and then waits for the file `open`, so it is sure to be caught in mid-sweep.
matcher generate tree:15 >trees.g6
cat >gated <<'END'
#!/bin/bash
echo $$ >"$SLURM_ARRAY_TASK_ID.pid"
exec matcher solve "$@" < <(head -n 4000 trees.g6; until [[ -e open ]]; do sleep 0.2; done; tail -n +4001 trees.g6)
END
chmod +x gated
read -r array merge < <("$submit" 4 rows.csv -- ./gated --with packing)
for task in 0 1 2 3; do await grep -qs '"entry"' "rows.csv.shards/$task.rows.sweep"; done
kill -KILL "$(<1.pid)"
scancel --batch --signal=USR1 "${array}_2"
scontrol requeue "${array}_3"
for task in 1 2 3; do await job_has "${array}_$task" Restarts=1; done
touch open
await is_over
job_has "$merge" ExitCode=0:0
matcher solve trees.g6 --with packing | cmp - rows.csv
echo "killed and requeued tasks resume, and merge into the unsharded rows"

# A shard that finds a counterexample exits 1. No claim has one, so these shards just say so.
# There are more of them than one array can hold.
read -r arrays merge < <("$submit" 6 claims.csv -- sh -c 'verify --family tree --max-n 12 "$@"; exit 1' sh)
await is_over
job_has "${arrays#*:}_1" ExitCode=1:0
verify --family tree --max-n 12 2>summary | cmp - claims.csv
cmp summary claims.csv.shards/merge.log
echo "the merge runs after shards that exit 1, and gives the unsharded verdicts"
