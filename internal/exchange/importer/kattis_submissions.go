package importer

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/tests/testfiles"
)

// submissionSettings is one entry of submissions.yaml.
type submissionSettings struct {
	Language, Entrypoint string
	Permitted, Required  words
	Score                words
}

var submissionKeys = newVocabulary("language entrypoint permitted required score", "authors(.*)? model_solution use_for_time_limit")

var (
	// folderVerdicts is wider than the 2025-09 format, since the legacy one allows lesser failures too.
	folderVerdicts = map[string][]string{
		"accepted": {"AC"}, "wrong_answer": {"WA"}, "time_limit_exceeded": {"TLE", "WA"}, "run_time_error": {"RE", "MLE", "TLE", "WA"},
		"rejected": anyFailure(), "partially_accepted": anyFailure(), "brute_force": {"TLE", "MLE", "RE"},
	}
	// judgeVerdicts has ours for the words of submissions.yaml, and of DOMjudge's comments and folders.
	judgeVerdicts = map[string][]string{
		"AC": {"AC"}, "WA": {"WA"}, "TLE": {"TLE"}, "RTE": {"RE", "MLE"},
		"CORRECT": {"AC"}, "ACCEPTED": {"AC"}, "WRONG-ANSWER": {"WA"}, "NO-OUTPUT": {"WA"}, "TIMELIMIT": {"TLE"}, "TIME-LIMIT-EXCEEDED": {"TLE"},
		"RUN-ERROR": {"RE", "MLE"}, "RUN-TIME-ERROR": {"RE", "MLE"}, "OUTPUT-LIMIT": {"OLE"}, "COMPILER-ERROR": {"CE"},
	}
)

func ourVerdicts(theirs []string) (verdicts []string) {
	for _, word := range theirs {
		for _, verdict := range judgeVerdicts[strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(word), "_", "-"))] {
			if !slices.Contains(verdicts, verdict) {
				verdicts = append(verdicts, verdict)
			}
		}
	}
	return verdicts
}

func (p *problem) readKattisSubmissions() error {
	var listed map[string]submissionSettings
	if f := p.set.File("submissions/submissions.yaml"); f != nil {
		if err := p.readSubmissionSettings(f, &listed); err != nil {
			return err
		}
	}
	var folders []string
	for _, f := range p.set.Under("submissions") {
		if parts := strings.Split(f.Name, "/"); len(parts) > 2 && !slices.Contains(folders, parts[1]) {
			folders = append(folders, parts[1])
		}
	}
	for _, folder := range folders {
		for _, program := range p.kattisPrograms("submissions/" + folder) {
			p.addSubmission(folder, program, settingsOf(program, listed))
		}
	}
	return nil
}

// readKattisGraders takes each folder of include/ that has a part of the program itself. The files
// of any other are only there to be used.
func (p *problem) readKattisGraders(allowed []string) {
	var others []string
	for _, folder := range p.kattisPrograms("include") {
		files := slices.Clone(folder.files)
		at := slices.IndexFunc(files, isDriver)
		if at < 0 {
			others = append(others, folder.name+"/")
			p.markRead(files...)
			continue
		}
		files[0], files[at] = files[at], files[0]
		if name := language.Of(files[0].Name).Name; p.graders[name] == nil {
			p.addGrader(name, slices.DeleteFunc(files, func(f *testfiles.File) bool { return path.Dir(f.Name) != folder.name })...)
		}
	}
	if others != nil {
		p.warnLost("the judge adds the files of %s to every solution; here only the package's own solutions get those that they use", strings.Join(others, ", "))
	}
	if allowed != nil && len(p.graders) == 0 && !slices.Equal(allowed, []string{"all"}) {
		p.warnLost("solutions may only be in %s, which a spec cannot say", strings.Join(allowed, ", "))
	}
}

// isDriver reports whether a file of include/ is linked into a solution, or is where its program starts.
func isDriver(f *testfiles.File) bool {
	l := language.Of(f.Name)
	return l.Known() && (l.Imports == nil || regexp.MustCompile(`(?i)/_*main_*\.\w+$`).MatchString(f.Name) || !l.Interpreted && definesMain().MatchString(textOf(f)))
}

// readSubmissionSettings reports the keys of each entry apart from its pattern, which may hold any character.
func (p *problem) readSubmissionSettings(f *testfiles.File, into *map[string]submissionSettings) error {
	var entries map[string]yaml.Node
	if err := f.YAML(&entries); err != nil {
		return err
	}
	var keys []string
	for _, entry := range entries {
		keys = append(keys, yamlKeys(&entry, "")...)
	}
	p.reportKeys(f, keys, submissionKeys)
	return f.YAML(into)
}

// settingsOf joins the entries that match a submission. Longer patterns are the more particular, and win.
func settingsOf(program kattisProgram, listed map[string]submissionSettings) (all submissionSettings) {
	name := program.name[len("submissions/"):]
	for _, glob := range slices.SortedFunc(maps.Keys(listed), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }) {
		pattern := strings.NewReplacer(`\*`, `[^/]*`, `\{`, `(`, `\}`, `)`, `,`, `|`).Replace(regexp.QuoteMeta(strings.TrimSuffix(glob, "/")))
		if matches, _ := regexp.MatchString(`^(`+pattern+`)(/|$)`, name); !matches { // unpaired braces match nothing
			continue
		}
		one := listed[glob]
		all.Language, all.Entrypoint = cmp.Or(one.Language, all.Language), cmp.Or(one.Entrypoint, all.Entrypoint)
		if one.Permitted != nil {
			all.Permitted = one.Permitted
		}
		if one.Score != nil {
			all.Score = one.Score
		}
		if one.Required != nil {
			all.Required = one.Required
		}
	}
	return all
}

func (p *problem) addSubmission(folder string, program kattisProgram, settings submissionSettings) {
	where := p.copyAll(program)
	entry, whyNot := entryOf(program.files, settings.Entrypoint)
	if entry != nil {
		p.dialects[entry] = settings.Language
		whyNot = cmp.Or(p.whyNotRun(entry), p.whyNotAlone(entry, program))
	}
	if whyNot != "" {
		p.unlist(where, whyNot)
		return
	}
	verdicts := folderVerdicts[folder]
	switch comment := regexp.MustCompile(`(?i)@EXPECTED_RESULTS@:([\w, -]+)`).FindStringSubmatch(textOf(entry)); {
	case settings.Permitted != nil || settings.Required != nil && verdicts == nil:
		verdicts = append([]string{"AC"}, anyFailure()...)
		if settings.Permitted != nil {
			verdicts = ourVerdicts(settings.Permitted)
		}
		mustFail := settings.Required != nil && !slices.Contains(settings.Required, "AC") ||
			settings.Required == nil && folderVerdicts[folder] != nil && folder != "accepted"
		verdicts = slices.DeleteFunc(verdicts, func(verdict string) bool { return mustFail && verdict == "AC" })
	case verdicts == nil && comment != nil:
		verdicts = ourVerdicts(strings.Split(comment[1], ","))
	case verdicts == nil:
		verdicts = ourVerdicts([]string{folder})
	}
	// The format counts a share as accepted. Only pack means no less than all by that folder.
	if p.partial && slices.Contains(verdicts, "AC") && (folder != "accepted" || !p.isOurs) {
		verdicts = append(slices.Clip(verdicts), "PC")
	}
	before := len(p.solutions)
	if p.addSolution(entry, verdicts...); len(p.solutions) > before {
		p.solutions[before].score = p.scoreRange(where, settings.Score)
	}
}

// scoreRange reads what submissions.yaml says that a solution scores, or gives nil.
func (p *problem) scoreRange(solution string, stated words) (ends []float64) {
	for _, word := range stated {
		if end, err := strconv.ParseFloat(word, 64); err == nil && 0 <= end && end <= maxScore {
			ends = append(ends, end)
		}
	}
	if len(ends) != len(stated) || len(ends) > 2 || !slices.IsSorted(ends) {
		p.warnLost("%s is to score %s, which a spec cannot say", solution, strings.Join(stated, " to "))
		return nil
	}
	return ends
}

// whyNotAlone tells of files that the judge gives a submission and a spec does not.
func (p *problem) whyNotAlone(entry *testfiles.File, program kattisProgram) string {
	included := p.set.Under(p.includedWith(entry))
	var named []string
	for _, f := range program.files {
		if language.Of(f.Name).Known() {
			named = append(named, language.QuotedNames([]byte(textOf(f)))...)
		}
	}
	for _, f := range slices.Concat(program.files, included) {
		if !language.Of(f.Name).Known() && !isHeader(f) && slices.Contains(named, path.Base(f.Name)) {
			return "a solution here is given no data file to read"
		}
	}
	return ""
}

// includedWith gives the folder whose files the judge adds to a submission, or "".
func (p *problem) includedWith(f *testfiles.File) string {
	if !strings.HasPrefix(f.Name, "submissions/") || p.graders[language.Of(f.Name).Name] != nil {
		return ""
	}
	name := language.Of(f.Name).Name
	for _, folder := range []string{"include/" + name, "include/" + name + "3", "include/default"} {
		if p.set.Under(folder) != nil {
			return folder
		}
	}
	return ""
}
