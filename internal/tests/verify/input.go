package verify

import (
	"bytes"
	"context"
	"hash/maphash"
	"io"
	"path"
	"slices"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
	"github.com/setter/setter/internal/tests/testfiles"
)

// large is the size past which an input has to prove valid before any of it is kept, so that
// gigabytes of junk cost no memory.
const large = 32 << 20

// content is a valid input without its formatting faults, as programs are given it.
type content struct {
	bytes []byte
	data  *notation.Data
}

// checkInput gives the content if it is valid and the reference will need it.
func (c *checker) checkInput(ctx context.Context, t *Test, source *testfiles.Test) (*content, error) {
	f := source.Input
	solving := c.comparesAnswers() && source.Answer != nil || c.spec.HasPromises()
	keeping := solving || c.spec.Validator != nil
	// A large input is worth hashing only if another has its size.
	hashing := len(c.set.Tests) > 1 && (f.Size <= large || c.ofSize[f.Size] > 1)
	var (
		cleaned bytes.Buffer
		sinks   []io.Writer
		digest  maphash.Hash
	)
	if keeping {
		sinks = append(sinks, &cleaned)
	}
	if hashing {
		digest.SetSeed(c.seed)
		sinks = append(sinks, &digest)
	}
	parse := c.spec.HasPromises() || solving && slices.ContainsFunc(c.spec.References, func(p spec.Program) bool { return p.Builtin != "" })
	twice := f.Size > large && sinks != nil

	var result *reader.Result
	err := c.Fix.write(f, func(fixed io.Writer) (err error) {
		if twice {
			result, err = c.read(f, false, fixed)
		} else {
			result, err = c.read(f, parse, append(sinks, fixed)...)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	t.Input.Findings, t.Sizes = result.Findings, result.Sizes
	if slices.ContainsFunc(result.Findings, func(d diag.Diagnostic) bool { return d.Level == diag.Error && !textfile.IsFormatting(d.Code) }) {
		return nil, nil
	}
	if twice {
		if result, err = c.read(f, parse, sinks...); err != nil {
			return nil, err
		}
	}
	if hashing {
		t.identity = digest.Sum64()
	}
	if c.spec.Validator != nil {
		ruling, err := c.Jury.Validate(ctx, cleaned.Bytes())
		if err != nil {
			return nil, err
		}
		if !ruling.Accepted {
			t.Input.report(diag.Error, "validator-refused", "", "%s refuses this input: %s", c.spec.Validator.Path, ruling.Message)
			return nil, nil
		}
	}
	c.assignSubtasks(t, result)
	if !solving {
		return nil, nil
	}
	return &content{cleaned.Bytes(), result.Data}, nil
}

func (c *checker) comparesAnswers() bool {
	return len(c.spec.References) > 0 && c.spec.ChecksOutput()
}

// read makes one pass over an input. With no sinks, the file goes straight to the reader.
func (c *checker) read(f *testfiles.File, keep bool, sinks ...io.Writer) (*reader.Result, error) {
	source, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer source.Close() //nolint:errcheck // Nothing was written.
	var cleaned io.Writer
	if sinks = slices.DeleteFunc(slices.Clone(sinks), func(w io.Writer) bool { return w == nil }); len(sinks) > 0 {
		cleaned = io.MultiWriter(sinks...)
	}
	if c.reader == nil {
		// With no format, only the spec's validator knows whether blank lines and columns are meant.
		options := textfile.Options{File: f.Path, Lenient: c.Lenient, Cleaned: cleaned, MaxToken: c.MaxToken, Keep: textfile.InnerSpaces | textfile.InnerBlankLines}
		if c.Built {
			options.Keep = everySpace
		}
		faults, err := textfile.Check(source, options)
		return &reader.Result{Findings: faults}, err
	}
	options := reader.Options{File: f.Path, Keep: keep, Lenient: c.Lenient, MaxFindings: c.MaxFindings, MaxToken: c.MaxToken, Cleaned: cleaned}
	if f.Size >= 0 {
		options.Reopen = f.Open
	}
	result, err := c.reader.Read(source, options)
	if err == nil && f.Disk == "" && f.Size >= 0 && !result.Valid() {
		// The reader may have stopped early, and a wrong checksum is the better explanation.
		_, err = io.Copy(io.Discard, source)
	}
	return result, err
}

// assignSubtasks finds a test's subtasks. One that only lists its tests has those of the names that it lists.
func (c *checker) assignSubtasks(t *Test, result *reader.Result) {
	for k, subtask := range c.spec.Subtasks {
		listed := slices.ContainsFunc(subtask.Tests, func(pattern string) bool {
			matches, _ := path.Match(pattern, t.Name) // The loader has checked the pattern.
			return matches || pattern == t.Name
		})
		if (c.reader == nil || result.Satisfies[k]) && (subtask.Tests == nil || listed || len(subtask.Rules) > 0) {
			t.Subtasks = append(t.Subtasks, subtask.Name)
		}
	}
	if t.Subtasks == nil && len(c.spec.Subtasks) > 0 && !slices.ContainsFunc(c.spec.Subtasks, func(s *spec.Subtask) bool { return s.Tests != nil }) {
		last := len(c.spec.Subtasks) - 1
		t.Input.report(diag.Warning, "no-subtask", "", "belongs to no subtask; for %s, %s", c.spec.Subtasks[last].Name, result.Unmet[last].Message)
	}
}
