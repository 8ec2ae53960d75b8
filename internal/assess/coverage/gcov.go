package coverage

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/support/diag"
)

// gcov says which lines of a marked source have run.
type gcov struct {
	*Meter
	command []string
	// files are the marked source, and the compiler's notes on it.
	files []compile.File
	// pointOf gives the index in Points for a line of the marked source.
	pointOf map[int]int
}

func (m *Meter) buildC(ctx context.Context, source compile.Source, toolchain *compile.Toolchain) (*obstacle, error) {
	// Stripping every folder from the path that was compiled in leaves the counts in the run's own.
	m.env, m.record = []string{"GCOV_PREFIX=.", "GCOV_PREFIX_STRIP=999"}, ".gcda"
	marked, err := m.compileMarked(ctx, source)
	if err != nil {
		return nil, err
	}
	if complaint := m.solution.CompileError; complaint != "" {
		return &obstacle{"this does not compile with --coverage", complaint}, nil
	}
	stem := strings.TrimSuffix(m.file.Copy, path.Ext(m.file.Copy))
	m.record = stem + m.record
	notes, err := readByEnding(m.solution.Folder(), stem+".gcno")
	if err != nil {
		return nil, err
	}
	g := &gcov{Meter: m, files: []compile.File{{Name: m.file.Copy, Text: marked.text}, {Name: "run.gcno", Text: notes}}}
	var complaint string
	for _, g.command = range toolchain.GcovCommands() {
		var ran map[int]bool
		if ran, complaint, err = g.list(ctx); err != nil {
			return nil, err
		}
		if len(ran) > 0 {
			g.numberPoints(marked, ran)
			m.decode = g.decode
			return nil, nil
		}
	}
	if toolchain.Clang {
		return &obstacle{"no llvm-cov of the compiler's version is on the PATH", complaint}, nil
	}
	return &obstacle{"no gcov of the compiler's version is on the PATH", complaint}, nil
}

// compileMarked marks less and less until the source compiles. Conditions are found without a
// parser, so a mark may land where the language wants a constant or a type.
func (m *Meter) compileMarked(ctx context.Context, source compile.Source) (marked markedSource, err error) {
	text := strings.Join(m.file.Lines(), "\n") + "\n"
	tokens := scan(text)
	ofStatements := tokens.statementConditions()
	flags := slices.Concat(source.Flags, []string{"-O0", "--coverage", "-w"})
	// Counting in the library's templates would take most of the time, in the program and in gcov.
	filtered := append(slices.Clone(flags), "-fprofile-filter-files="+regexp.QuoteMeta(m.file.Copy)+"$")
	for _, attempt := range []struct {
		conditions []condition
		flags      []string
	}{{slices.Concat(ofStatements, tokens.choiceConditions()), filtered}, {ofStatements, filtered}, {nil, flags}} {
		marked = mark(text, tokens, attempt.conditions)
		source.Text, source.Flags = marked.text, attempt.flags
		if m.solution, err = m.jury.CompileInstrumented(ctx, source); err != nil || m.solution.CompileError == "" {
			break
		}
	}
	return marked, err
}

// numberPoints keeps the points for which the compiler made code. So a template that is never
// used, and whatever the preprocessor drops, cannot be a hole.
func (g *gcov) numberPoints(marked markedSource, compiled map[int]bool) {
	g.pointOf = map[int]int{}
	for i, point := range marked.points {
		if _, ok := compiled[i+1]; ok && point.Kind != "" {
			g.Points = append(g.Points, point)
		}
	}
	slices.SortFunc(g.Points, func(a, b Point) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, a.EndLine-b.EndLine, a.EndColumn-b.EndColumn, cmp.Compare(b.Kind, a.Kind))
	})
	g.Points = slices.Compact(g.Points)
	index := map[Point]int{}
	for i, point := range g.Points {
		index[point] = i
	}
	for line := range compiled {
		if line <= len(marked.points) && marked.points[line-1].Kind != "" {
			g.pointOf[line] = index[marked.points[line-1]]
		}
	}
}

func (g *gcov) decode(ctx context.Context, counts []byte) (Reached, error) {
	ran, complaint, err := g.list(ctx, compile.File{Name: "run.gcda", Text: counts})
	if err == nil && len(ran) == 0 {
		err = diag.Fail(diag.Machine, "no-coverage", diag.Pos{File: g.file.Name}, "%s cannot read what a run of this recorded", g.command[0]).Detail(complaint)
	}
	var points []int
	for line, point := range g.pointOf {
		if ran[line] {
			points = append(points, point)
		}
	}
	return setOf(points), err
}

// list has an entry for each line with code, which says whether it ran. A line of a template is
// listed once for each instance.
func (g *gcov) list(ctx context.Context, counts ...compile.File) (ran map[int]bool, complaint string, err error) {
	result, err := g.jury.RunTool(ctx, slices.Concat(g.files, counts), slices.Concat(g.command, []string{"-t", "run.gcda"})...)
	if err != nil || !result.Succeeded() {
		return nil, string(result.Stderr), err
	}
	ran = map[int]bool{}
	inSource := false
	for row := range strings.Lines(string(result.Output)) {
		fields := strings.SplitN(row, ":", 3)
		if len(fields) < 3 {
			continue
		}
		count := strings.TrimSpace(fields[0])
		line, err := strconv.Atoi(strings.TrimSpace(fields[1]))
		if name, ok := strings.CutPrefix(fields[2], "Source:"); ok && line == 0 {
			inSource = path.Base(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")) == g.file.Copy
		} else if err == nil && inSource && line > 0 && count != "-" {
			ran[line] = ran[line] || strings.ContainsAny(count, "123456789")
		}
	}
	return ran, string(result.Stderr), nil
}
