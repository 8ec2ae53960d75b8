package suite

import (
	"bytes"
	"encoding/json"

	"github.com/setter/setter/internal/problem/spec"
)

// manifestFormat is the version of manifest.json. Keys may be added without changing it.
const manifestFormat = 1

// Manifest is the content of manifest.json. It holds no time and no path of this machine,
// so that it is as reproducible as the tests.
type Manifest struct {
	Format   int               `json:"format"`
	Name     string            `json:"name"`
	Title    string            `json:"title"`
	Seed     uint64            `json:"seed"`
	Limits   manifestLimits    `json:"limits"`
	Subtasks []manifestSubtask `json:"subtasks"`
	Tests    []manifestTest    `json:"tests"`
}

type manifestLimits struct {
	Time   int64 `json:"time_ms"`
	Memory int64 `json:"memory_bytes"`
	Output int64 `json:"output_bytes"`
}

type manifestSubtask struct {
	Name    string   `json:"name"`
	Score   int      `json:"score"`
	Scoring string   `json:"scoring"`
	Tests   []int    `json:"tests"`
	Depends []string `json:"depends"`
}

type manifestTest struct {
	Number   int              `json:"number"`
	Name     string           `json:"name"`
	Sample   bool             `json:"sample"`
	Handout  bool             `json:"handout,omitempty"`
	Shape    string           `json:"shape,omitempty"`
	Sizes    map[string]int64 `json:"sizes"`
	Subtasks []string         `json:"subtasks"`
	Home     string           `json:"home,omitempty"`
	Points   int              `json:"points,omitempty"`
	Answer   string           `json:"answer"`
	Input    *manifestFile    `json:"input"`
	Output   *manifestFile    `json:"output,omitempty"`
}

type manifestFile struct {
	// Path is relative to the manifest.
	Path   string `json:"path"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Manifest describes the suite.
func (s *Suite) Manifest() *Manifest {
	limits := s.Spec.Limits
	m := &Manifest{
		Format: manifestFormat, Name: s.Spec.Name, Title: s.Spec.Title, Seed: s.Spec.Seed,
		Limits:   manifestLimits{limits.Time.Milliseconds(), limits.Memory, limits.Output},
		Subtasks: []manifestSubtask{},
	}
	for _, g := range s.Groups {
		if !g.Implied {
			m.Subtasks = append(m.Subtasks, g.manifest())
		}
	}
	for _, t := range s.Tests {
		entry := manifestTest{
			Number: t.Number, Name: t.Name, Sample: t.Sample, Handout: t.IsHandout(), Shape: t.Shape, Answer: t.Answer,
			Sizes: map[string]int64{}, Subtasks: Names(t.Subtasks),
			Input: t.Input.manifest(t.Stem + ".in"), Output: t.Output.manifest(t.Stem + ".out"),
		}
		for _, size := range t.Sizes {
			entry.Sizes[size.Name] = size.Value
		}
		if t.Home != nil {
			entry.Home = t.Home.Name
		}
		for _, g := range s.Groups {
			entry.Points += g.Points(t)
		}
		m.Tests = append(m.Tests, entry)
	}
	return m
}

// Names gives the names of subtasks, and never nil.
func Names(subtasks []*spec.Subtask) []string {
	names := make([]string, len(subtasks))
	for i, subtask := range subtasks {
		names[i] = subtask.Name
	}
	return names
}

func (g *Group) manifest() manifestSubtask {
	m := manifestSubtask{Name: g.Name, Score: g.Score, Scoring: g.Scoring(), Tests: []int{}, Depends: []string{}}
	for _, t := range g.Members {
		m.Tests = append(m.Tests, t.Number)
	}
	for _, need := range g.Needs {
		m.Depends = append(m.Depends, need.Name)
	}
	return m
}

func (f *File) manifest(name string) *manifestFile {
	if f == nil {
		return nil
	}
	return &manifestFile{testsFolder + "/" + name, f.Size, f.SHA256}
}

// files gives every input and answer.
func (m *Manifest) files() []*manifestFile {
	var files []*manifestFile
	for _, t := range m.Tests {
		for _, f := range []*manifestFile{t.Input, t.Output} {
			if f != nil {
				files = append(files, f)
			}
		}
	}
	return files
}

func indentedJSON(document any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document)
	return b.Bytes(), err
}
