// Bench measures setter against its speed targets, and prints a Markdown table.
//
//	go run ./internal/dev/bench [-rounds N] [-setter PATH] [-release PATH] [-specs DIR] [ROW...]
//
// Machines are noisy, so each figure is a ratio of medians, with both sides run in turn. F is
// the time that a tuned single-purpose C++ program takes to validate 10^7 integers. It needs g++.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
)

//go:embed workloads
var workloads embed.FS

func main() {
	run.ServeIfSupervisor()
	rounds := flag.Int("rounds", 11, "how many times each side is run")
	setter := flag.String("setter", "", "the binary to measure, in place of a fresh build")
	release := flag.String("release", "", "the absolute path of the first release's binary, for the row hack")
	own := flag.String("specs", "", "a folder of specs to build, in place of the usual rows")
	flag.Parse()
	if err := measureRows(*setter, *release, *own, max(*rounds, 1), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measureRows(setter, release, own string, rounds int, names []string) error {
	chosen, err := choose(release, own, names)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "setter-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the figures stand without it
	b := &bench{dir: dir, rounds: rounds}
	if b.prepare(setter); b.err != nil {
		return b.err
	}
	fmt.Println("| Row | Work | Result | Target | Met | Medians | Peak memory |\n|---|---|---|---|---|---|---|")
	failed := 0
	for _, r := range chosen {
		b.err = nil
		if result := r.measure(b); b.err == nil {
			fmt.Println(r.format(result))
		} else {
			failed++
			fmt.Fprintf(os.Stderr, "bench: %s: %v\n", r.name, b.err)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of the rows could not be measured", failed)
	}
	return nil
}

func choose(release, own string, names []string) (all []row, err error) {
	if all = slices.Concat(rows(), hackRows(release), rankRows()); own != "" {
		if all, err = ownRows(own); err != nil {
			return nil, err
		}
	}
	var known []string
	for _, r := range all {
		known = append(known, r.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no row %q; %s", name, diag.Suggest(name, known))
		}
	}
	return slices.DeleteFunc(all, func(r row) bool { return len(names) > 0 && !slices.Contains(names, r.name) }), nil
}

// prepare builds both programs and the yardstick's input.
func (b *bench) prepare(setter string) {
	files, err := fs.Sub(workloads, "workloads")
	if b.check(err); b.err == nil {
		b.check(os.CopyFS(b.dir, files))
	}
	if setter == "" {
		setter = b.path("setter" + executableEnding)
		b.once(job{args: []string{"go", "build", "-o", setter, "github.com/setter/setter/cmd/setter"}, inCheckout: true})
	}
	b.setterPath, err = filepath.Abs(setter)
	b.check(err)
	b.once(job{args: []string{"g++", "-O2", "-std=c++17", "-o", "floor", "floor.cpp"}})
	b.once(b.floorWrite(10_000_000).to("array.in"))
}
