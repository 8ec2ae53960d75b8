package suite

import "strconv"

// IsHandout reports whether the test is a large sample, which is given as files and counts towards no subtask.
func (t *Test) IsHandout() bool { return t.Entry != nil && t.Entry.Handout }

// Given is a sample that contestants get as files.
type Given struct {
	*Test
	// Place counts the printed samples and then the large ones, from 1. FileStem names its two files.
	Place    int
	FileStem string
}

// Given lists those samples. It is the same for a suite that has no other tests.
func (s *Suite) Given() (list []Given) {
	stem, shows := s.Spec.Name, s.Spec.ShowsSamples()
	if s.Spec.Kind.TakesOutputs() { // The problem's name is for the inputs to solve.
		stem = "sample"
	}
	for _, t := range s.Tests {
		if t.IsHandout() || t.Sample && shows {
			list = append(list, Given{t, len(list) + 1, stem + strconv.Itoa(len(list)+1)})
		}
	}
	return list
}

// Secret lists the tests that are no samples. Contestants know each by its place here, from 1.
func (s *Suite) Secret() (list []*Test) {
	for _, t := range s.Tests {
		if !t.Sample {
			list = append(list, t)
		}
	}
	return list
}

// Shown reads what contestants see of a sample: its input and answer, or the spec's stand-ins.
func (t *Test) Shown() (input, output []byte, err error) {
	if input, output, err = t.Contents(); err != nil || t.Entry == nil {
		return input, output, err
	}
	if text := t.Entry.Shown.Input; text != nil {
		input = []byte(text.Text)
	}
	if text := t.Entry.Shown.Output; text != nil {
		output = []byte(text.Text)
	}
	return input, output, nil
}
