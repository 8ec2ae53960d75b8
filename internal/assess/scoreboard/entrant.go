package scoreboard

import (
	"os"
	"path"
	"path/filepath"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
)

// Entrant is a solution to judge.
type Entrant struct {
	// Path is as the spec or the command line gives it.
	Path string
	// Source is the program, unless Outputs is set.
	Source  compile.Source
	Outputs *Outputs
	// Expected is nil if the spec does not list the solution.
	Expected *spec.Solution
}

// Listed gives the spec's solutions. If it lists none, its references stand in, expected to pass.
func Listed(s *spec.Spec) ([]Entrant, error) {
	solutions := s.Solutions
	if len(solutions) == 0 {
		for _, reference := range s.References {
			if reference.Path != "" {
				solutions = append(solutions, spec.Solution{Path: reference.Path, Verdicts: []string{string(jury.AC)}, Pos: reference.Pos})
			}
		}
	}
	entrants := make([]Entrant, len(solutions))
	for i := range solutions {
		entrants[i] = Entrant{Path: solutions[i].Path, Expected: &solutions[i]}
		if err := entrants[i].read(s, true); err != nil {
			return nil, err
		}
	}
	return entrants, nil
}

// read reads the solution, whose path is from the spec's folder if inSpec is set.
func (e *Entrant) read(s *spec.Spec, inSpec bool) (err error) {
	name := e.Path
	if inSpec {
		name = path.Clean(filepath.ToSlash(name))
	}
	whole, _ := filepath.Abs(name) // It fails only if reading will.
	switch {
	case inSpec && s.NamesOutputs(name), !inSpec && s.NamesOutputs(whole):
		e.Outputs, err = readOutputs(s, name, inSpec)
	case inSpec:
		e.Source, err = compile.SpecSource(s, name)
	default:
		e.Source, err = compile.ReadSource(name)
	}
	return err
}

// Named gives the solutions at some paths. A path that leads to no file is tried from the spec's
// folder too. One that the spec lists keeps its expected result.
func Named(s *spec.Spec, paths []string) ([]Entrant, error) {
	entrants := make([]Entrant, len(paths))
	for i, name := range paths {
		e := Entrant{Path: name}
		info, err := os.Stat(name)
		inSpec := err != nil && (s.Exists(filepath.ToSlash(name)) || s.NamesOutputs(filepath.ToSlash(name)))
		if inSpec {
			info, _ = os.Stat(s.Locate(name)) // A shipped problem has no file.
		}
		if err := e.read(s, inSpec); err != nil {
			return nil, err
		}
		for k, listed := range s.Solutions {
			other, err := os.Stat(s.Locate(listed.Path))
			if inSpec && filepath.Clean(listed.Path) == filepath.Clean(name) || s.Dir != "" && err == nil && os.SameFile(info, other) {
				e.Expected = &s.Solutions[k]
			}
		}
		entrants[i] = e
	}
	return entrants, nil
}
