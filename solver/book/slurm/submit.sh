#!/usr/bin/env bash
# Builds an opening book on Slurm: a job array with a task for each shard, and a
# merge that runs once all have succeeded. Prints the two job ids.
#
#   submit.sh SHARDS OUTPUT [flags of c4solve book build]
#   submit.sh 64 7x6-10.book --depth 10 --memory 4GiB
#
# C4SOLVE names the program, by default c4solve on the PATH. SBATCH_FLAGS is given
# to sbatch for both jobs, for example "--cpus-per-task=8 --mem=5G --time=2:00:00".
# Of an --array there only the %LIMIT counts, and a --dependency holds back the shards.
# The program and OUTPUT must be on a file system that every node shares.
#
# Parts and logs go to the folder OUTPUT.parts. After any failure, wait until no task
# runs and give the same command again: finished shards are kept and the others resume.
# A --force among the flags lets the shards replace other parts, and the merge OUTPUT.
set -euo pipefail
shopt -s extglob

fail() {
	echo "submit.sh: $*" >&2
	exit 2
}

# Slurm sets the first only for --cpus-per-task. The second is all that the job has here.
task_cpus() { echo "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"; }

# Both jobs are this script again, which hands arguments on with no quoting to get wrong.
run_shard() {
	local program=$1 shards=$2 output=$3 shard=$SLURM_ARRAY_TASK_ID
	shift 3
	exec "$program" book build --threads "$(task_cpus)" --progress "$@" \
		--shard "$shard/$shards" -o "$output.parts/$shard-of-$shards.part"
}

run_merge() {
	local program=$1 shards=$2 output=$3
	shift 3
	exec "$program" book merge "$@" -o "$output" "$output.parts/"*"-of-$shards.part"
}

# read_flags puts SBATCH_FLAGS in flags, but for an --array, which would run the merge
# many times. Its limit on the tasks that run at once, such as %8, goes in limit.
read_flags() {
	local words word previous=
	read -ra words <<<"--parsable --requeue --open-mode=append ${SBATCH_FLAGS:-}"
	for word in "${words[@]}"; do
		if [[ $word != @(-a|--ar)* && $previous != @(-a|--array) ]]; then
			flags+=("$word")
		elif [[ $word == *%* ]]; then
			limit=%${word##*%}
		fi
		previous=$word
	done
}

absolute() { if [[ $1 == /* ]]; then echo "$1"; else echo "$PWD/$1"; fi; }

# find_program prints the path of c4solve, if there is also a Slurm to run it on.
find_program() {
	local found
	command -v sbatch >/dev/null || fail "sbatch is not on the PATH"
	found=$(command -v "${C4SOLVE:-c4solve}") || fail "cannot find ${C4SOLVE:-c4solve}: set C4SOLVE to the program"
	absolute "$found"
}

submit() {
	[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || fail "usage: submit.sh SHARDS OUTPUT --depth N [other flags of c4solve book build]"
	local shards=$1 output=$2 program flags=() limit="" array merge word force=--force=false
	shift 2
	program=$(find_program)
	output=$(absolute "$output")
	for word in "$@"; do
		if [[ $word == --force?(=*) ]]; then force=$word; fi
	done
	if [[ -e $output && $force == --force=false ]]; then
		echo "submit.sh: $output exists: unless it is this very book, the merge will refuse to replace it without --force" >&2
	fi
	mkdir -p "$output.parts"

	local logs=${output//%/%%}.parts # sbatch reads % as a pattern
	read_flags
	# sbatch takes the last of a repeated option, so what must hold follows the user's flags.
	array=$(sbatch --job-name=c4solve-book --output="$logs/%a-of-$shards.log" "${flags[@]}" \
		--array="0-$((shards - 1))$limit" "$0" --run-shard "$program" "$shards" "$output" "$@")
	array=${array%%;*} # a cluster's name may follow the id
	merge=$(sbatch --job-name=c4solve-merge --output="$logs/merge.log" --kill-on-invalid-dep=yes "${flags[@]}" \
		--dependency="afterok:$array" "$0" --run-merge "$program" "$shards" "$output" "$force") ||
		fail "job array $array is submitted, but the merge is not"
	echo "array $array"
	echo "merge ${merge%%;*}"
}

# The script that submits a solve takes its functions from here.
[[ ${BASH_SOURCE[0]} == "$0" ]] || return 0

case ${1:-} in
--run-shard) run_shard "${@:2}" ;;
--run-merge) run_merge "${@:2}" ;;
*) submit "$@" ;;
esac
