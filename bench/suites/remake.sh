#!/bin/sh
# Remakes each suite from the command on its first line. To add a suite, write
# that line into a new file and run: go generate ./bench
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/c4solve" ../../cmd/c4solve

for suite in *.txt; do
	arguments=$(sed -n '1s/^# c4solve //p' "$suite")
	head -n 1 "$suite" >"$scratch/$suite"
	# shellcheck disable=SC2086 # the arguments are to be split
	"$scratch/c4solve" $arguments --format plain >>"$scratch/$suite"
	mv "$scratch/$suite" "$suite"
done
