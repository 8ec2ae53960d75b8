// Package pack turns a built suite into the packages that online judges import.
//
// A problem is modelled once. Each judge is one function that lays that model out in a bundle,
// refuses what would change verdicts, warns of whatever else is lost, and lists what is left
// to do by hand.
package pack

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

// Judge is a package format.
type Judge struct {
	// Name is what --judge takes, and the folder that the package goes to.
	Name string

	// title names the judge in messages.
	title  string
	layOut func(*bundle)
	// has lists the features that layOut knows. A problem with any other is refused before it is
	// called, for the reason in lacks if that has one.
	has   features
	lacks map[features]string
	// gather, if set, lays out a whole contest from its problems' packages.
	gather func(*gathering)
}

// Judges lists every format, the default first.
func Judges() []Judge {
	const usual = interaction | shares | graders
	return []Judge{
		{Name: "plain", title: "a plain zip", layOut: plain, has: usual | outputs | passes},
		{Name: "luogu", title: "Luogu", layOut: luogu, has: usual, lacks: luoguLacks},
		{Name: "hydro", title: "Hydro", layOut: hydro, has: usual | outputs | passes | timeFactors},
		{Name: "uoj", title: "UOJ", layOut: uoj, has: usual | outputs, lacks: uojLacks},
		{Name: "syzoj", title: "SYZOJ", layOut: syzoj, has: usual | outputs},
		{Name: "qduoj", title: "QingdaoU", layOut: qduoj, lacks: qduojLacks},
		{Name: "hustoj", title: "HUSTOJ", layOut: hustoj, has: interaction | shares, lacks: hustojLacks},
		{Name: "lemon", title: "LemonLime", layOut: lemon, has: shares | graders | outputs | timeFactors, lacks: lemonLacks, gather: lemonContest},
		{Name: "dmoj", title: "DMOJ", layOut: dmoj, has: usual | timeFactors, lacks: dmojLacks},
		{Name: "domjudge", title: "DOMjudge", layOut: domjudge, has: interaction | shares | passes, lacks: domjudgeLacks, gather: domjudgeContest},
		{Name: "kattis", title: "Kattis", layOut: kattis, has: usual | outputs | passes},
		{Name: "kattis-legacy", title: "legacy Kattis", layOut: kattisLegacy, has: usual},
		{Name: "cms", title: "CMS", layOut: cms, has: usual | outputs, lacks: cmsLacks, gather: cmsContest},
		{Name: "polygon", title: "Polygon", layOut: polygon, has: usual, lacks: polygonLacks},
	}
}

// Names lists the names of the judges.
func Names() []string {
	var names []string
	for _, judge := range Judges() {
		names = append(names, judge.Name)
	}
	return names
}

// Choose gives the judges that some lists name, each once. "all" names every judge.
func Choose(lists []string) ([]Judge, error) {
	var chosen []Judge
	names := strings.FieldsFunc(strings.ToLower(strings.Join(lists, ",")), func(r rune) bool { return strings.ContainsRune(", ，、", r) })
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		if name != "all" && !slices.Contains(Names(), name) {
			return nil, diag.Fail(diag.Request, "unknown-judge", diag.Pos{}, "unknown judge %q", name).Hint("%s", diag.Suggest(name, append(Names(), "all")))
		}
		for _, judge := range Judges() {
			if (name == "all" || name == judge.Name) && !slices.ContainsFunc(chosen, func(j Judge) bool { return j.Name == judge.Name }) {
				chosen = append(chosen, judge)
			}
		}
	}
	return chosen, nil
}

// Package is what was written for one judge.
type Package struct {
	Judge string `json:"judge"`
	// Path is the zip, and Bytes its size. A package that was refused has neither.
	Path  string `json:"path,omitempty"`
	Bytes int64  `json:"bytes,omitempty"`
	// Beside lists the other files that were written, such as a statement to paste.
	Beside   []string          `json:"beside"`
	Findings []diag.Diagnostic `json:"findings"`
	// Steps are what is left to do on the judge's site, in order.
	Steps []string `json:"steps"`

	// These are for the contest's package: the problem's name and id, and its commands and second zip.
	name, id string
	title    string
	isScored bool
	commands []string
	second   string
}

// Packer writes the packages of one problem, sharing the work that they have in common.
type Packer struct {
	// Typeset, if set, makes the PDF for a judge that wants one.
	Typeset func(*statement.Booklet) ([]byte, error)

	problem *problem
	dir     string
	workers *pool.Pool
	store   *zipfile.Store
}

// New gives a packer that writes below dir, where no other may be writing. The caller closes it.
func New(s *suite.Suite, dir string, workers *pool.Pool) *Packer {
	return &Packer{problem: newProblem(s), dir: dir, workers: workers, store: zipfile.NewStore(dir)}
}

// Close frees what the packer holds.
func (p *Packer) Close() { p.store.Close() }

// Pack writes DIR/JUDGE/NAME.zip. If it refuses, it writes nothing.
func (p *Packer) Pack(ctx context.Context, judge Judge) (Package, error) {
	result := Package{Judge: judge.Name, Beside: []string{}, Findings: []diag.Diagnostic{}, Steps: []string{}}
	b := &bundle{problem: p.problem, judge: judge, typeset: p.Typeset}
	b.checkTests()
	b.checkLanguages()
	if b.checkFeatures(); b.err == nil {
		judge.layOut(b)
		b.checkAttachments()
	}
	if b.err != nil {
		return result, b.err
	}
	dir := filepath.Join(p.dir, judge.Name)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return result, atomicfile.Failed(dir, err)
	}
	atomicfile.RemovePartials(dir)
	path := filepath.Join(dir, b.Name+".zip")
	sizes, err := p.store.Write(ctx, p.workers, path, b.entries)
	if err != nil {
		return result, err
	}
	b.checkSizes(sizes)
	result.Path, result.Bytes = path, sizes.Zipped
	result.Findings, result.Steps = append(result.Findings, b.distinctFindings()...), b.steps
	result.name, result.id, result.title, result.isScored, result.commands = b.Name, b.id(), b.Title, b.isScored(), b.commands
	if b.second != nil {
		path := filepath.Join(dir, b.secondName)
		result.second = path
		if _, err := p.store.Write(ctx, p.workers, path, b.second); err != nil {
			return result, err
		}
		result.Beside = append(result.Beside, path)
	}
	for _, file := range b.beside {
		path := filepath.Join(dir, file.Name)
		if err := atomicfile.Write(path, file.Content.Fill); err != nil {
			return result, err
		}
		result.Beside = append(result.Beside, path)
	}
	return result, nil
}
