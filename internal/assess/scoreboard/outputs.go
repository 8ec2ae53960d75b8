package scoreboard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
	"github.com/setter/setter/internal/tests/suite"
	"github.com/setter/setter/internal/tests/testfiles"
)

// Outputs is a solution of an output-only problem: a folder or an archive of files.
type Outputs struct {
	// byNumber has the file for each test, cut just past the output limit.
	byNumber map[int]output
	// strays are the files whose names have no test's number.
	strays []string
}

type output struct {
	name    string
	content []byte
}

func readOutputs(s *spec.Spec, name string, inSpec bool) (_ *Outputs, err error) {
	o := &Outputs{byNumber: map[int]output{}}
	if inSpec && s.Dir == "" {
		for _, file := range s.Glob(name + "/*") {
			err = errors.Join(err, o.add(s, name, file, func() (io.ReadCloser, error) { return s.FS.Open(file) }))
		}
		return o, err
	}
	if inSpec {
		name = s.Locate(name)
	}
	set, err := testfiles.Scan(name, nil, testfiles.Limits{})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, set.Close()) }()
	return OutputsAmong(s, name, set.Files)
}

// OutputsAmong reads those of some files that are named as outputs are. Where names their folder in messages.
func OutputsAmong(s *spec.Spec, where string, files []*testfiles.File) (*Outputs, error) {
	o := &Outputs{byNumber: map[int]output{}}
	for _, file := range files {
		if err := o.add(s, where, file.Name, file.Open); err != nil {
			return nil, err
		}
	}
	return o, nil
}

// Key changes with any output. It is empty if there is none.
func (o *Outputs) Key() (key string) {
	for _, number := range slices.Sorted(maps.Keys(o.byNumber)) {
		key += fmt.Sprintln(number, cache.Sum(o.byNumber[number].content))
	}
	return key
}

// add takes a file that is named as an answer is, such as 03.out, or as judges name them: 3.ans, NAME3.out.
func (o *Outputs) add(s *spec.Spec, where, name string, open func() (io.ReadCloser, error)) error {
	match := regexp.MustCompile(`(?i)^(?:` + regexp.QuoteMeta(s.Name) + `|data)?(\d{1,6})\.(?:out|ans)$`).FindStringSubmatch(path.Base(name))
	if match == nil {
		if path.Ext(name) != ".in" {
			o.strays = append(o.strays, name)
		}
		return nil
	}
	number, _ := strconv.Atoi(match[1]) // The pattern has only a few digits.
	if other, taken := o.byNumber[number]; taken {
		return diag.Fail(diag.Data, "repeated-output", diag.Pos{File: where}, "%s and %s are both for test %d", other.name, name, number).Hint("keep one of the two")
	}
	file, err := open()
	if err != nil {
		return err
	}
	content, err := io.ReadAll(io.LimitReader(file, s.Limits.Output+1))
	o.byNumber[number] = output{name, content}
	return errors.Join(err, file.Close())
}

func (o *Outputs) judge(ctx context.Context, j *jury.Jury, t *suite.Test, test jury.Test, limit int64) (jury.Outcome, error) {
	file, found := o.byNumber[t.Number]
	switch {
	case !found && t.Sample:
		return jury.Outcome{Verdict: jury.AC, Share: 1, Message: "a sample needs no output"}, nil
	case !found:
		return jury.Outcome{Verdict: jury.WA, Message: "there is no " + t.Stem + ".out"}, nil
	case int64(len(file.content)) > limit:
		return jury.Outcome{Verdict: jury.OLE, Message: file.name + " is larger than " + diag.LimitSize(limit)}, nil
	}
	// What is not text is for the checker to reject.
	if text, err := textfile.Decode(file.name, file.content); err == nil {
		file.content = text
	}
	return j.JudgeOutput(ctx, file.content, test)
}

// unused gives a note on the files that were judged on no test, or nil.
func (o *Outputs) unused(where string, tests int) *diag.Diagnostic {
	names := slices.Clone(o.strays)
	for number, file := range o.byNumber {
		if number < 1 || number > tests {
			names = append(names, file.name)
		}
	}
	if names == nil {
		return nil
	}
	slices.SortFunc(names, strings.Compare)
	return &diag.Diagnostic{
		Level: diag.Note, Code: "unused-output", Pos: diag.Pos{File: where},
		Message: fmt.Sprintf("no test takes %s", testfiles.List(names)), Hint: "name each file as its test's answer is named, such as 01.out",
	}
}
