#!/bin/sh
# Compiles and runs each contestant's program, so many at once, with no limits and no confinement.
# shellcheck disable=SC2016
printf '%s\n' class/* | xargs -P "$1" -n 1 sh -ec '
    g++ -O2 -std=gnu++17 -o "$0.bin" "$0/run.cpp"
    for input in out/run/tests/*.in; do "$0.bin" <"$input" | cmp -s - "${input%.in}.out"; done
    rm "$0.bin"'
