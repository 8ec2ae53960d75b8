package testfiles

import (
	"cmp"
	"fmt"
	"path"
	"slices"
)

// HydroConfig is what config.yaml says about tests.
type HydroConfig struct {
	// File is nil if the package has no config.
	File *File `yaml:"-"`
	// Folder holds the tests and programs: "testdata/" or the root.
	Folder   string `yaml:"-"`
	Type     string
	Cases    []HydroCase
	Subtasks []HydroSubtask
}

// HydroSubtask is one entry of the subtasks list.
type HydroSubtask struct {
	ID                 string
	Score              float64
	Type, Time, Memory string
	If                 []string
	Cases              []HydroCase
}

// HydroCase names one test's files.
type HydroCase struct {
	Input, Output, Time, Memory string
	Score                       float64
}

// Hydro reads the config of a Hydro package.
func (s *Set) Hydro() (*HydroConfig, error) {
	config := &HydroConfig{}
	if s.File("problem.yaml") != nil && s.Under("testdata") != nil {
		config.Folder = "testdata/"
	}
	if config.File = s.config(config.Folder); config.File == nil {
		return config, nil
	}
	return config, config.File.YAML(config)
}

func (s *Set) config(folder string) *File {
	return cmp.Or(s.File(folder+"config.yaml"), s.File(folder+"config.yml"))
}

// configLayout tells Hydro's config from Luogu's, whose keys are the names of tests.
func (s *Set) configLayout(folder string) Layout {
	config := s.config(folder)
	var keys map[string]any
	if config.YAML(&keys) != nil {
		// The judge that would read a file of this name is the one to say what is wrong with it.
		keys = map[string]any{}
	}
	for _, key := range []string{"subtasks", "cases", "time", "memory", "checker_type", "filename", "interactor", "type"} {
		if _, ok := keys[key]; ok {
			return Hydro
		}
	}
	for key := range keys {
		if classify(&File{Name: key}).sure {
			return Luogu
		}
	}
	switch {
	case len(keys) > 0:
		return Bare
	case path.Ext(config.Name) == ".yml":
		return Luogu
	}
	return Hydro
}

func (s *Set) findHydroTests() error {
	config, err := s.Hydro()
	if err != nil {
		return err
	}
	files := s.Files
	if config.Folder != "" {
		files = s.Under("testdata")
	}
	cases := config.Cases
	if len(cases) == 0 {
		for _, subtask := range config.Subtasks {
			cases = append(cases, subtask.Cases...)
		}
	}
	if len(cases) == 0 {
		p := pair(files)
		s.setTests(p)
		s.reportGaps(p)
		for _, test := range p.tests {
			test.Name = path.Base(test.Name)
		}
		return nil
	}
	// Nobody hands in an output for a sample, so no subtask lists one.
	for k := 1; config.Type == "submit_answer" && s.File(fmt.Sprint(config.Folder, "sample", k, ".in")) != nil; k++ {
		cases = append(cases, HydroCase{Input: fmt.Sprint("sample", k, ".in"), Output: fmt.Sprint("sample", k, ".out")})
	}
	seen := map[string]bool{}
	for _, c := range cases {
		if seen[c.Input] {
			continue
		}
		seen[c.Input] = true
		test := s.addListed(config.File, listedName(c.Input), config.Folder+c.Input, config.Folder+c.Output)
		if test == nil {
			continue
		}
		test.Sample = isSample(test.Name)
		if c.Output == "" || c.Output == "/dev/null" {
			test.Answer = emptyAnswer(test)
		}
	}
	slices.SortStableFunc(s.Tests, func(a, b *Test) int { return Compare(a.Name, b.Name) })
	s.reportUnlisted(config.File, files)
	return nil
}

func listedName(file string) string {
	if c := classify(&File{Name: file}); c.role == input {
		return c.name
	}
	return stem(file)
}
