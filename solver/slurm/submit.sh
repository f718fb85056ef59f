#!/usr/bin/env bash
# Solves a large board on Slurm: a job array whose tasks share one checkpoint. Prints
# the job's id.
#
#   submit.sh TASKS DIR solve|analyze [its flags and positions]
#   submit.sh 16 9x6.checkpoint solve --size 9x6 --memory 8GiB start
#
# C4SOLVE names the program, by default c4solve on the PATH. SBATCH_FLAGS is given
# to sbatch, for example "--cpus-per-task=8 --mem=10G --time=24:00:00". Of an --array
# there only the %LIMIT counts. The program and DIR must be on a file system that
# every node shares.
#
# The logs go to DIR, and the answer to DIR/answer.txt. If the command exits with an error
# or at its --timeout, what it printed goes to DIR/partial-answer.txt. Give the same
# command again at any time, to add tasks or to replace those that ran out of time.
set -euo pipefail

# The job is this script again, which hands arguments on with no quoting to get wrong.
# Slurm runs a copy of it, so it uses nothing from another file.
run_task() {
	local program=$1 dir=$2 command=$3 status=0 draft=$2/.answer-$SLURM_JOB_ID
	shift 3
	"$program" "$command" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" --progress "$@" --checkpoint "$dir" |
		tee "$draft" || status=$?
	# Every task ends with the answer, and a rename keeps theirs apart. What a bad line or
	# a time limit left unfinished is kept too, but never in place of a whole answer.
	if [[ $status == 0 ]]; then
		mv "$draft" "$dir/answer.txt"
	elif [[ -s $draft ]]; then
		mv "$draft" "$dir/partial-answer.txt"
	else
		rm -f "$draft"
	fi
	return "$status"
}

submit_solve() {
	[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ && $3 =~ ^(solve|analy[sz]e)$ ]] ||
		fail "usage: submit.sh TASKS DIR solve|analyze [flags] POSITION"
	local tasks=$1 dir program flags=() limit="" array
	program=$(find_program)
	dir=$(absolute "$2")
	shift 2
	mkdir -p "$dir"
	read_flags
	# sbatch reads % as a pattern, and takes the last of a repeated option.
	array=$(sbatch --job-name=c4solve-solve --output="${dir//%/%%}/%A_%a.log" "${flags[@]}" \
		--array="0-$((tasks - 1))$limit" "$0" --run-task "$program" "$dir" "$@")
	echo "array ${array%%;*}" # a cluster's name may follow the id
}

if [[ ${1:-} == --run-task ]]; then
	run_task "${@:2}"
else
	# shellcheck source=solver/book/slurm/submit.sh
	source "$(dirname "$(readlink -f "$0")")/../book/slurm/submit.sh"
	submit_solve "$@"
fi
