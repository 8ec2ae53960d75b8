package pack

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

// filing is how a format files a solution: in a folder, or nowhere for a reason.
type filing struct {
	folder, whyNot string
	// permitted goes into submissions.yaml, and comment at the end of the source.
	permitted []string
	comment   string
	score     []float64
}

// submissionNote is an entry of submissions.yaml.
type submissionNote struct {
	Entrypoint string    `yaml:"entrypoint,omitempty"`
	Permitted  []string  `yaml:"permitted,flow,omitempty"`
	Score      []float64 `yaml:"score,flow,omitempty"`
}

// mixedFolder has no verdict of its own in any format.
const mixedFolder = "mixed"

// expectations lists every solution once, references first. One that is only a reference is right.
func (b *bundle) expectations() []spec.Solution {
	var all []spec.Solution
	add := func(s spec.Solution) {
		if s.Path != "" && !slices.ContainsFunc(all, func(other spec.Solution) bool { return other.Path == s.Path }) {
			all = append(all, s)
		}
	}
	for _, reference := range b.References {
		// A reference need not keep to the limits, so a brute force may be one, and be listed as too slow.
		if !slices.ContainsFunc(b.Solutions, func(s spec.Solution) bool { return s.Path == reference.Path && !b.isRight(s) }) {
			add(spec.Solution{Path: reference.Path, Verdicts: []string{"AC"}})
		}
	}
	for _, s := range b.Solutions {
		add(s)
	}
	return all
}

func (b *bundle) isRight(s spec.Solution) bool {
	if score, _ := total(b.groups); s.Score != nil {
		return s.Score.Least >= float64(score)
	}
	if s.Passes != nil {
		return len(s.Passes) == len(b.Subtasks) && len(s.Passes) > 0
	}
	return slices.Equal(s.Verdicts, []string{"AC"})
}

// addSubmissions files the right solutions as accepted, and asks where each other one goes.
// If the format has submissions.yaml, notes gets its entries; otherwise it is nil.
func (b *bundle) addSubmissions(file func(spec.Solution) filing, notes map[string]submissionNote) {
	taken, left := map[string]bool{}, map[string][]string{}
	var reasons []string
	for _, solution := range b.expectations() {
		f := filing{folder: "accepted"}
		if !b.isRight(solution) {
			f = file(solution)
		}
		if f.whyNot == "" {
			var s *source
			if s, f.whyNot = b.solutionSource(solution.Path); s != nil {
				f.whyNot = b.addSubmission(s, f, taken, notes)
			}
		}
		if f.whyNot != "" && left[f.whyNot] == nil {
			reasons = append(reasons, f.whyNot)
		}
		left[f.whyNot] = append(left[f.whyNot], solution.Path)
	}
	for _, reason := range reasons {
		b.note("solution-left-out", "%s, so the package lacks %s", reason, strings.Join(left[reason], ", "))
	}
}

// solutionSource reads a solution, or says why no judge would take it.
func (b *bundle) solutionSource(path string) (_ *source, whyNot string) {
	if b.NamesOutputs(path) {
		return nil, "the format has no place for a set of outputs"
	}
	s := b.gather(path, testlibInlined, b.graderHeaders()...)
	switch {
	case s.isReady():
		return nil, "a judge takes no executable or shell script"
	case b.Graders != nil && s.Language.Grader == nil:
		return nil, "the problem has no grader for " + s.Language.Title()
	}
	return s, ""
}

// addSubmission adds one file, or a folder if the solution has several or must keep its name.
func (b *bundle) addSubmission(s *source, f filing, taken map[string]bool, notes map[string]submissionNote) (whyNot string) {
	// DOMjudge refuses a second such comment, or one that its folder contradicts.
	text := regexp.MustCompile(`(?i)@(EXPECTED_RESULTS)@`).ReplaceAll(s.text, []byte("$1"))
	if f.comment != "" {
		mark := commentMark(s.ending())
		if mark == "" {
			return "several verdicts are stated in a comment, and it is not known how to write one in that language"
		}
		text = fmt.Appendf(text, "%s %s\n", mark, f.comment)
	}
	b.checkFlags(s, icpcHost().standard)

	base := strings.TrimSuffix(path.Base(s.path), path.Ext(s.path))
	stem := slug(base, "-", "solution")
	name := stem
	for n := 2; taken[name+s.ending()] || taken[name]; n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	note, main := submissionNote{Permitted: f.permitted, Score: f.score}, s.MainFile
	if s.Language.Grader != nil { // The program starts in the grader.
		if s.Class = ""; s.Language.ImportsSolution() {
			main = b.grader(s.Language, nil).module
		}
		s.Imported = slices.DeleteFunc(s.Imported, func(f compile.File) bool {
			return slices.ContainsFunc(s.Language.Grader, func(file string) bool { return path.Base(file) == f.Name })
		})
	}
	if main == "" && len(s.Imported) > 0 {
		// Judges start from the file named main, unless they are told otherwise.
		if main = "main" + s.ending(); slices.ContainsFunc(s.Imported, func(f compile.File) bool { return f.Name == main }) {
			main = stem + s.ending()
			if notes == nil {
				return "the judge would start from the module main" + s.ending()
			}
		}
		note.Entrypoint = main
	}
	if notes == nil && s.Class != "" {
		b.checkEntry(s)
	} else if s.Class != "" {
		note.Entrypoint = s.Class
	}
	if main == "" {
		name += s.ending()
	}
	taken[name] = true
	name = f.folder + "/" + name
	if main != "" {
		b.add("submissions/"+name+"/", nil) // DOMjudge finds a solution of several files by this entry.
	}
	b.add(path.Join("submissions", name, main), zipfile.Bytes(text))
	for _, imported := range s.Imported {
		b.add(path.Join("submissions", name, imported.Name), zipfile.Bytes(withLastNewline(imported.Text)))
	}
	if notes != nil && (note.Entrypoint != "" || note.Permitted != nil) {
		notes[name] = note
	}
	return ""
}

// commentMark gives what starts a comment in the files with an ending, or "".
func commentMark(ending string) string {
	for mark, endings := range map[string]string{
		"//": ".c .cpp .java .go .rs .kt .cs .js .ts .scala .swift .d .pas .zig .dart", "#": ".py .py2 .rb .pl .jl .nim .r", "--": ".hs .lua",
	} {
		if slices.Contains(strings.Fields(endings), strings.ToLower(ending)) {
			return mark
		}
	}
	return ""
}

func (b *bundle) demandRightSolution() {
	if !slices.ContainsFunc(b.entries, func(e zipfile.Entry) bool { return strings.HasPrefix(e.Name, "submissions/accepted/") }) {
		b.warn("no-solution", diag.Pos{}, "the format demands an accepted solution, and the spec has none as a source file").Hint = "list one under solutions:, as AC"
	}
}

// rightCPP gives a right solution in C++ as one file, or nil.
func (b *bundle) rightCPP() *source {
	for _, solution := range b.expectations() {
		if b.isRight(solution) && language.Of(solution.Path).Name == language.CPP {
			return b.gather(solution.Path, testlibInlined, b.graderHeaders()...)
		}
	}
	return nil
}

// verdictFolder gives the folder of a solution that always fails in one way, or nothing. The
// format counts too much memory as a run-time error.
func verdictFolder(s spec.Solution) string {
	folders := map[string]string{"WA": "wrong_answer", "TLE": "time_limit_exceeded", "RE": "run_time_error", "MLE": "run_time_error"}
	if len(s.Verdicts) == 0 || slices.ContainsFunc(s.Verdicts, func(v string) bool { return folders[v] != folders[s.Verdicts[0]] }) {
		return ""
	}
	return folders[s.Verdicts[0]]
}

// renamed gives verdicts in a judge's words, each once. Words has a list for each of ours.
func renamed(verdicts []string, words map[string]string) []string {
	var names []string
	for _, verdict := range verdicts {
		for name := range strings.FieldsSeq(words[verdict]) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

const mustCompile = "the format has no place for a solution that need not compile"

// inICPCTerms gives an expectation without PC, which the ICPC's judges count as accepted if they count its share.
func (b *bundle) inICPCTerms(s spec.Solution) spec.Solution {
	partly := "WA"
	if b.takesShares() {
		partly = "AC"
	}
	if s.Passes != nil && b.takesShares() {
		s.Passes, s.Verdicts = nil, []string{"AC", "WA", "TLE", "RE"}
	}
	words := map[string]string{}
	for _, verdict := range spec.Verdicts() {
		words[verdict] = verdict
	}
	words["PC"] = partly
	s.Verdicts = renamed(s.Verdicts, words)
	return s
}

func (b *bundle) kattisFiling(s spec.Solution) filing {
	s = b.inICPCTerms(s)
	switch {
	case slices.Contains(s.Verdicts, "CE"):
		return filing{whyNot: mustCompile}
	case s.Score != nil && b.isScored():
		return filing{folder: mixedFolder, permitted: []string{"AC", "WA", "TLE", "RTE"}, score: []float64{s.Score.Least, s.Score.Most}}
	case slices.Contains(s.Verdicts, "AC"):
		// Judges differ on what too much output is.
		return filing{folder: mixedFolder, permitted: renamed(s.Verdicts, map[string]string{"AC": "AC", "WA": "WA", "TLE": "TLE", "RE": "RTE", "MLE": "RTE", "OLE": "WA RTE"})}
	case verdictFolder(s) == "":
		return filing{folder: "rejected"}
	}
	return filing{folder: verdictFolder(s)}
}

func (b *bundle) domjudgeFiling(s spec.Solution) filing {
	s = b.inICPCTerms(s)
	if folder := verdictFolder(s); folder != "" {
		return filing{folder: folder}
	}
	if s.Passes != nil {
		s.Verdicts = []string{"WA", "TLE", "RE", "OLE"}
	}
	results := renamed(s.Verdicts, map[string]string{
		"AC": "CORRECT", "WA": "WRONG-ANSWER NO-OUTPUT", "TLE": "TIMELIMIT", "RE": "RUN-ERROR", "MLE": "RUN-ERROR", "OLE": "OUTPUT-LIMIT", "CE": "COMPILER-ERROR",
	})
	return filing{folder: mixedFolder, comment: "@EXPECTED_RESULTS@: " + strings.Join(results, ", ")}
}

func (b *bundle) legacyFiling(s spec.Solution) filing {
	switch folder := verdictFolder(s); {
	case slices.Contains(s.Verdicts, "CE"):
		return filing{whyNot: mustCompile}
	case len(s.Passes) > 0, b.isScored() && s.Score != nil && s.Score.Least > 0, b.takesShares() && slices.Equal(s.Verdicts, []string{"PC"}):
		return filing{folder: "partially_accepted"}
	case b.isScored() && s.Passes == nil:
		return filing{whyNot: "with scores, the folder of a wrong solution depends on whether it passes some subtask, which only {passes: [...]} would say"}
	case folder == "":
		return filing{whyNot: "each of the format's folders is for one verdict of WA, TLE and RE, and the spec allows others"}
	default:
		return filing{folder: folder}
	}
}
