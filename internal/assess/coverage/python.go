package coverage

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"

	"github.com/setter/setter/internal/program/compile"
)

//go:embed launcher.py
var launcher []byte

func (m *Meter) buildPython(ctx context.Context, source compile.Source) (_ *obstacle, err error) {
	source.Launcher = "setter-coverage.py"
	source.Extra = append(slices.Clone(source.Extra), compile.File{Name: source.Launcher, Text: launcher})
	if m.solution, err = m.jury.Compile(ctx, source); err != nil {
		return nil, err
	}
	if m.solution.CompileError != "" {
		return &obstacle{"this does not compile", m.solution.CompileError}, nil
	}
	result, err := m.jury.RunAlone(ctx, m.solution, "--list-points")
	if err != nil {
		return nil, err
	}
	if !result.Succeeded() || json.Unmarshal(result.Output, &m.Points) != nil {
		return &obstacle{"this cannot be instrumented, which takes Python 3.8 or later", string(result.Stderr)}, nil
	}
	m.record = "setter.reached"
	m.decode = func(_ context.Context, flags []byte) (reached Reached, _ error) {
		for i, flag := range flags {
			if flag != 0 {
				reached = append(reached, i%len(m.Points))
			}
		}
		slices.Sort(reached)
		return slices.Compact(reached), nil
	}
	return nil, nil
}
