package compile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"

	"github.com/rogpeppe/go-internal/robustio"
)

// Submitted gives a contestant's source. It is one file, in that language whatever it holds, and
// its compiler is confined as its program is.
func Submitted(name string, raw []byte, l language.Language) Source {
	return Source{Name: name, Text: decode(raw), Graded: true, contest: &l}
}

// Key changes with a source's text, its flags, its grader and its compiler. It compiles nothing.
func (c *Compiler) Key(ctx context.Context, source Source) (cache.Key, error) {
	r, err := c.plan(ctx, source)
	if err != nil {
		return cache.Key{}, err
	}
	return cache.Sum(r.key.String(), source.Name, r.refusal), nil
}

// buildSubmitted keeps nothing of the program, so the caller removes its folder.
func (c *Compiler) buildSubmitted(ctx context.Context, r *buildPlan) (*Program, error) {
	p, err := c.build(ctx, r)
	if err != nil {
		return nil, err
	}
	if p.CompileError == "" || r.language.Smallest == "" {
		return p, p.reserveStack()
	}
	// A compiler that cannot work here, or that refuses the contest's flags, must not pass for a contestant's mistake.
	_, err = c.confinable.Get(ctx, r.language.Name, func() (bool, error) {
		smallest := Submitted("Main"+r.language.Endings[0], []byte(r.language.Smallest), *r.source.contest)
		smallest.Graded = false
		plan, err := c.plan(ctx, smallest)
		if err != nil {
			return false, err
		}
		built, err := c.build(ctx, plan)
		if err == nil && built.CompileError != "" {
			err = diag.Fail(diag.Machine, "no-compiler", diag.Pos{}, "even an empty %s program does not compile as a contestant's would", r.language.Title()).
				Detail(built.CompileError).Hint("check the contest's flags; a confined compiler can read only the system's folders and its own")
		}
		return err == nil, err
	})
	return p, err
}

// invokeConfined compiles in a box, and moves what is made there into dir.
func (c *Compiler) invokeConfined(ctx context.Context, r *buildPlan, dir string, line []string) (complaint string, err error) {
	box, err := c.runner.Box(true)
	if err != nil {
		return "", err
	}
	defer box.Release()
	if err := WriteFiles(box.Dir, r.files); err != nil {
		return "", err
	}
	const goCache = ".go-cache"
	limits := run.Limits{CPU: time.Minute, Wall: 2 * time.Minute, Memory: 2 << 30, Output: 256 << 20}
	env := append(confinedEnv(), "GOCACHE="+filepath.Join(box.Dir, goCache))
	result, err := box.Run(ctx, run.Command{Args: line, Env: env, Limits: limits, Readable: c.compilerNeeds(r, line)})
	if complaint, err = complaintOf(result, err, line, limits, false); complaint != "" || err != nil {
		return complaint, err
	}
	made, err := os.ReadDir(box.Dir)
	for _, entry := range made {
		to := filepath.Join(dir, entry.Name())
		if _, absent := os.Lstat(to); absent != nil && entry.Name() != goCache && entry.Type()&^fs.ModeDir == 0 {
			// A confined linker may not mark its output as a program.
			err = errors.Join(err, robustio.Rename(filepath.Join(box.Dir, entry.Name()), to), os.Chmod(to, 0o700))
		}
	}
	return "", err
}

// compilerNeeds lists what a compiler may read: its installation, the system's headers, and what the jury's own
// flags name, unless that is the whole problem, as with -I. in its flags.
func (c *Compiler) compilerNeeds(r *buildPlan, line []string) []string {
	needs := slices.Concat(r.readable, []string{"/usr/include", "/usr/local/include"})
	if r.compiler != nil {
		needs = append(needs, r.compiler.compiling...)
	}
	for _, word := range line[1:] {
		if path := strings.TrimPrefix(strings.TrimPrefix(word, "-I"), "-L"); filepath.IsAbs(path) && !run.Under(inSpec(c.spec, "spec.yaml").path, path) {
			needs = append(needs, path, path+".gch")
		}
	}
	return needs
}
