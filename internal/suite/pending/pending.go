// Package pending stands in for the generator and the local search until they exist.
package pending

import (
	"context"
	"errors"

	"github.com/setter/setter/internal/diag"
	"github.com/setter/setter/internal/notation"
	"github.com/setter/setter/internal/shape"
	"github.com/setter/setter/internal/spec"
)

type Generator struct{}
type Request struct {
	Rules  []*notation.Rule
	Size   string
	Shapes shape.Set
	Pos    diag.Pos
}

func New(*spec.Spec, Request) (*Generator, error)      { return nil, errors.New("no generator yet") }
func (*Generator) Draw(uint64) (*notation.Data, error) { return nil, nil }
func Shapes(*spec.Spec) []shape.Set                    { return nil }
func Maximize(_ context.Context, _ *spec.Spec, _ *spec.Test, start *notation.Data, _ uint64, _ func(*notation.Data, []byte) ([]byte, bool, error)) (*notation.Data, error) {
	return start, nil
}
