package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/lazy"
	"github.com/setter/setter/internal/tests/testfiles"

	"github.com/rogpeppe/go-internal/robustio"
)

// hydroLink starts a link to one of a Hydro problem's own files.
const hydroLink = "file://"

// addStatement takes Markdown as the statement in its language, and keeps any other form as
// it is. The language may be empty.
func (p *problem) addStatement(f *testfiles.File, language string) {
	if !strings.EqualFold(path.Ext(f.Name), ".md") {
		p.copyFile(f)
		if !slices.Contains(p.originals, path.Dir(destination(f))) {
			p.originals = append(p.originals, path.Dir(destination(f)))
		}
		return
	}
	name := "statement.md"
	if language = strings.ReplaceAll(language, "_", "-"); (language != "en" || p.copies[name] != nil) && regexp.MustCompile(`^[a-z]{2,3}(-[A-Za-z]{2,4})?$`).MatchString(language) {
		name = "statement." + language + ".md"
	}
	if p.copies[name] != nil {
		p.copyFile(f)
		return
	}
	p.copies[name] = f
	for _, image := range regexp.MustCompile(`!\[[^\]]*\]\(([^)\s]+)`).FindAllStringSubmatch(textOf(f), -1) {
		folder := path.Dir(f.Name)
		link, attached := strings.CutPrefix(image[1], hydroLink)
		if attached {
			folder = "additional_file"
		}
		if picture := p.set.File(path.Join(folder, link)); picture != nil && !strings.Contains(link, "..") {
			p.copyAs(destination(&testfiles.File{Name: path.Clean(link)}), picture)
		}
	}
}

// hydroSample is a sample as Hydro's statements write it.
var hydroSample = lazy.Regexp("(?ms)^```input\\d+ *\r?\n(.*?)^``` *\\s+```output\\d+ *\r?\n(.*?)^```")

// readHydroSamples takes the first statement's samples for what contestants see of the sample
// tests, if there are as many of each.
func (p *problem) readHydroSamples() {
	for _, name := range slices.Sorted(maps.Keys(p.copies)) {
		if !strings.HasPrefix(name, "statement.") {
			continue
		}
		if blocks, samples := hydroSample().FindAllStringSubmatch(textOf(p.copies[name]), -1), p.samples(); len(blocks) == len(samples) {
			for i, t := range samples {
				p.show(t, inputSide, blocks[i][1])
				p.show(t, answerSide, blocks[i][2])
			}
			return
		}
	}
}

// convertStatement puts what a judge adds to Markdown in the terms of our own statements.
func (p *problem) convertStatement(raw []byte) []byte {
	text, samples, next := strings.ReplaceAll(string(raw), "]("+hydroLink, "]("), p.samples(), 0
	take := func(count int) string {
		var placeholders []string
		for ; count > 0 && next < len(samples) && p.interactor == ""; count-- {
			next++
			placeholders = append(placeholders, fmt.Sprintf("{{sample %d}}", next))
		}
		return strings.Join(placeholders, "\n\n")
	}
	text = hydroSample().ReplaceAllStringFunc(text, func(block string) string {
		sides := hydroSample().FindStringSubmatch(block)
		if p.interactor != "" || next == len(samples) || !looksAlike(sides[1], samples[next].seen(inputSide)) || !looksAlike(sides[2], samples[next].seen(answerSide)) {
			return block
		}
		return take(1)
	})
	text = regexp.MustCompile(`\{\{(nextsample|remainingsamples)\}\}`).ReplaceAllStringFunc(text, func(placeholder string) string {
		if placeholder == "{{nextsample}}" {
			return take(1)
		}
		return take(len(samples))
	})
	if 0 < next && next < len(samples) {
		text += "\n\n" + take(len(samples)) + "\n"
	}
	for _, dialogue := range p.dialogues {
		text += "\n```interaction\n" + dialogue + "```\n"
	}
	return []byte(text)
}

func (p *problem) hasStatement() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.copies)), func(name string) bool { return strings.HasPrefix(name, "statement.") })
}

// setAsideUnfitStatements renames the statements if one of them would stop every pack, as a
// missing picture or a stray {{word}} does.
func (p *problem) setAsideUnfitStatements(s *spec.Spec) error {
	statements, unfit := statement.Load(s)
	for _, st := range statements {
		_, err := st.Fill(statement.Options{Samples: make([]statement.Sample, len(p.samples()))})
		unfit = cmp.Or(unfit, err)
	}
	if unfit == nil {
		return nil
	}
	const prefix = "unused-"
	for name := range p.copies {
		if strings.HasPrefix(name, "statement.") {
			if err := robustio.Rename(filepath.Join(s.Dir, name), filepath.Join(s.Dir, prefix+name)); err != nil {
				return atomicfile.Failed(name, err)
			}
		}
	}
	why := diag.From(unfit).Diagnostics[0]
	why.File = filepath.Base(why.File)
	p.warnLost("the statement is saved as %s%s until this is mended: %s", prefix, why.File, strings.ReplaceAll(why.String(), s.Dir, "."))
	return nil
}
