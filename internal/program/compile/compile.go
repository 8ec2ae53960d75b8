// Package compile turns source files into programs that can be run, and caches them.
package compile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// keyVersion is in every program's key. The key spells out the command and the files, so
// only a change in how those are used or stored calls for a new version.
const keyVersion = "program 1"

// Compiler compiles the programs of one problem. It is safe for concurrent use.
type Compiler struct {
	spec      *spec.Spec
	runner    *run.Runner
	cache     *cache.Cache
	languages func() (language.Set, error)
	tools     pool.Lazy[string, *tool]
	programs  pool.Lazy[cache.Key, *Program]
	library   library
	// confinable has each language whose compiler has been seen to work when it is confined.
	confinable pool.Lazy[string, bool]
	reads      pool.Lazy[cache.Key, *cache.Reads]
	// observed holds the Reads of each program that has been fingerprinted, by the key of its plan.
	observed sync.Map
}

// New gives a compiler whose programs last until the runner is closed. The cache may be nil.
func New(s *spec.Spec, runner *run.Runner, store *cache.Cache) *Compiler {
	return &Compiler{spec: s, runner: runner, cache: store, languages: sync.OnceValues(func() (language.Set, error) { return language.ForSpec(s) })}
}

// Program is a compiled source, or the failure to compile one.
type Program struct {
	// CompileError is what the compiler said if it refused the source, and otherwise empty.
	CompileError string
	// Standard is the C++ standard that the source needed, if the default would not do.
	Standard string
	// Language is as the spec has changed it.
	Language language.Language
	// Clang says that the compiler is Clang, under whatever name.
	Clang bool
	// Dir holds the program's files, and Main is the name that its source has there.
	Dir, Main string
	// Submitted says that it is a contestant's, which no leniency is for.
	Submitted bool

	name                    string
	statedStack             int64
	args, readable          []string
	trustedEnv, confinedEnv []string
	observer                func() run.Observer
}

// Binary is the path of the file that the compiler wrote.
func (p *Program) Binary() string { return filepath.Join(p.Dir, binaryName()) }

// Command gives the command that runs the program, in a box that is confined or not.
func (p *Program) Command(limits run.Limits, confined bool, args ...string) run.Command {
	const largestJavaStack = 1024
	megabytes := max(limits.Memory>>20, 1)
	line := expand(p.args, "{memory}", strconv.FormatInt(megabytes, 10), "{stack}", strconv.FormatInt(min(megabytes, largestJavaStack), 10))
	command := run.Command{Name: p.name, Args: append(line, args...), Env: p.trustedEnv, Limits: limits}
	if confined {
		command.Env, command.Readable = p.confinedEnv, p.readable
	} else {
		command.Observer = p.observer()
	}
	if limits.Memory > 0 {
		command.Env = run.SetEnv(command.Env, language.CollectorEnv(limits.Memory)...)
		command.Limits.Memory += language.RuntimeMemory(p.args, limits.Memory)
	}
	return command
}

// buildPlan is everything that a program is made from.
type buildPlan struct {
	*unit
	language     language.Language
	source       Source
	compile, run []string
	compiler     *tool
	version      string
	readable     []string
	key          cache.Key
	// statedStack is the size of the stack, where the program's file states it.
	statedStack int64
	// refusal, if set, is why the source cannot be compiled.
	refusal string
}

func (r *buildPlan) usesClang() bool {
	return r.compiler != nil && strings.Contains(r.compiler.identity, "clang")
}

// Compile gives a source's program. A source that does not compile is not an error; a missing
// compiler is.
func (c *Compiler) Compile(ctx context.Context, source Source) (*Program, error) {
	r, err := c.plan(ctx, source)
	if err != nil {
		return nil, err
	}
	if r.refusal != "" {
		return &Program{CompileError: r.refusal, Language: r.language}, nil
	}
	if source.contest != nil {
		return c.buildSubmitted(ctx, r)
	}
	// A compiler's complaint names the file, so copies in two folders do not share a result.
	return c.programs.Get(ctx, cache.Sum(r.key.String(), source.Name, strconv.FormatInt(r.statedStack, 10)), func() (*Program, error) {
		if p := c.restore(r); p != nil {
			return p, p.reserveStack()
		}
		p, err := c.build(ctx, r)
		if err != nil || p.CompileError != "" {
			return p, err
		}
		// A file that is read where it lies may have been edited under the compiler.
		if after, err := c.plan(ctx, source); err == nil && after.key == r.key {
			c.keep(r, p)
		}
		return p, p.reserveStack()
	})
}

func (c *Compiler) plan(ctx context.Context, source Source) (*buildPlan, error) {
	languages, err := c.languages()
	if err != nil {
		return nil, err
	}
	r := &buildPlan{source: source}
	if source.contest != nil {
		r.language = *source.contest
	} else if r.language, err = languages.Detect(source.Name, source.Text); err != nil {
		return nil, err
	}
	r.language, r.statedStack = r.language.OnSystem(runtime.GOOS, max(source.Stack, c.spec.Limits.Memory))
	g, err := graderOf(c.spec, r.language, source)
	if err != nil {
		return nil, err
	}
	r.refusal = lacksGrader(languages, r.language, source)
	flags := slices.Concat(r.language.Flags, source.Flags)
	if r.language.Interpreted {
		r.compile = slices.Clone(r.language.Compile)
	} else {
		r.compile = c.locate(withFlags(r.language.Compile, flags, true))
	}
	r.run = c.locate(withFlags(r.language.Run, flags, false))
	r.unit = gather(r.language, source, g, slices.Concat(r.compile, r.run))
	r.files = append(r.files, source.Extra...)
	if at := slices.Index(r.run, "{source}"); at >= 0 && source.Launcher != "" {
		r.run = slices.Insert(r.run, at, filepath.Join("{dir}", source.Launcher))
	}

	parts := slices.Concat([]string{keyVersion, runtime.GOOS, runtime.GOARCH, r.class}, r.compile, []string{"then"}, r.run, r.outside)
	for _, line := range [][]string{r.run, r.compile} {
		if len(line) == 0 || strings.Contains(line[0], "{") {
			continue
		}
		if r.compiler, err = c.tool(ctx, line[0], source); err != nil {
			return nil, err
		}
		line[0], r.version = r.compiler.path, cmp.Or(r.compiler.version, r.version)
		parts, r.readable = append(parts, r.compiler.identity), append(r.readable, r.compiler.readable...)
	}
	for _, file := range r.files {
		parts = append(parts, file.Name, string(file.Text))
	}
	if r.unknowable {
		parts = append(parts, rand.Text())
	}
	r.key = cache.Sum(parts...)
	return r, nil
}

func binaryName() string {
	if runtime.GOOS == "windows" {
		return "program.exe"
	}
	return "program.bin"
}

func (c *Compiler) program(r *buildPlan, dir string) *Program {
	readable := slices.Concat(r.readable, []string{dir}, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")))
	for _, word := range r.run {
		if filepath.IsAbs(word) {
			readable = append(readable, word)
		}
	}
	key := r.key
	return &Program{
		name: r.source.Name, statedStack: r.statedStack, Dir: dir, Main: r.main, Language: r.language, Clang: r.usesClang(), Submitted: r.source.contest != nil,
		args:     expand(r.run, "./{binary}", "{binary}", "{source}", filepath.Join(dir, cmp.Or(r.entry, r.main)), "{binary}", filepath.Join(dir, binaryName()), "{dir}", dir, "{class}", r.class),
		readable: readable, trustedEnv: trustedEnv(), confinedEnv: confinedEnv(),
		observer: func() run.Observer { return c.runObserver(key) },
	}
}

// WriteFiles writes files into a folder, with the folders that they need.
func WriteFiles(dir string, files []File) error {
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file.Text, 0o700)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Compiler) build(ctx context.Context, r *buildPlan) (*Program, error) {
	dir, err := c.runner.Folder()
	if err != nil {
		return nil, err
	}
	if err := WriteFiles(dir, r.files); err != nil {
		return nil, err
	}
	p := c.program(r, dir)
	if len(r.compile) == 0 {
		return p, nil
	}
	first := r.main
	if !r.language.Interpreted {
		first = cmp.Or(r.entry, r.main)
	}
	// A library that the line names serves only the sources before it.
	after := cmp.Or(slices.Index(r.compile, "{source}")+1, len(r.compile))
	line := expand(slices.Concat(r.compile[:after], r.others, r.compile[after:]), "{source}", first, "{binary}", binaryName(), "{dir}", ".", "{class}", r.class,
		"{memory}", strconv.FormatInt(c.spec.Limits.Memory>>20, 10))
	if r.unknowable && r.source.place.shipped == nil {
		line = append(line, "-iquote", filepath.Dir(r.source.place.path))
	}
	if r.language.Name == language.CPP {
		p.CompileError, p.Standard, err = c.buildCPP(ctx, r, dir, line)
	} else {
		p.CompileError, err = c.runCompiler(ctx, r, dir, line)
	}
	switch {
	case err != nil:
		return nil, err
	case r.lacksTestlib && !p.Submitted && strings.Contains(p.CompileError, testlibHeader):
		return nil, missingTestlib(r.source)
	}
	p.CompileError = strings.NewReplacer(r.names...).Replace(p.CompileError)
	if _, err := os.Stat(p.args[0]); err != nil && p.CompileError == "" && p.Submitted {
		p.CompileError = "the compiler made no program to run\n"
	} else if err != nil && p.CompileError == "" {
		return nil, diag.Fail(diag.Request, "language", r.language.Pos, "compiling %s made no program to run", r.source.Name).
			Hint("have the compile command write to {binary}, or give a run command")
	}
	return p, nil
}

// runCompiler runs a plan's compiler on the files in dir, and gives its complaint if it fails.
func (c *Compiler) runCompiler(ctx context.Context, r *buildPlan, dir string, line []string) (complaint string, err error) {
	if r.source.contest != nil {
		return c.invokeConfined(ctx, r, dir, line)
	}
	return c.invoke(ctx, dir, line, c.compilerObserver(r))
}

// invoke runs a compiler on trusted files.
func (c *Compiler) invoke(ctx context.Context, dir string, line []string, observer run.Observer) (complaint string, err error) {
	limits := run.Limits{CPU: 2 * time.Minute, Wall: 4 * time.Minute, Memory: 4 << 30, Output: 1 << 30}
	result, err := c.runner.Run(ctx, run.Command{Args: line, Dir: dir, Env: trustedEnv(), Limits: limits, Observer: observer})
	return complaintOf(result, err, line, limits, true)
}

func complaintOf(result run.Result, err error, line []string, limits run.Limits, isTrusted bool) (string, error) {
	if err != nil || result.Succeeded() {
		return "", err
	}
	said := string(result.Output[:min(len(result.Output), 16<<10)]) + string(result.Stderr)
	// A contestant can make a compiler say anything, and must not end the run so.
	if lower := strings.ToLower(said); isTrusted && (strings.Contains(lower, "no space left on device") || strings.Contains(lower, "disk quota exceeded")) {
		return "", diag.Fail(diag.Machine, "disk-full", diag.Pos{}, "the disk is full, so %s failed", filepath.Base(line[0])).Detail(said)
	}
	if said == "" || result.Exceeded != run.NoLimit || result.Crash != "" {
		said += fmt.Sprintf("%s %s\n", filepath.Base(line[0]), result.Ending(limits))
	}
	return said, nil
}

// keep caches a program's folder. Programs run from a copy, so the cache may be trimmed or
// cleaned at any time.
func (c *Compiler) keep(r *buildPlan, p *Program) {
	if c.cache == nil || len(r.compile) == 0 {
		return
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if errors.Join(w.SetComment(p.Standard), w.AddFS(os.DirFS(p.Dir)), w.Close()) == nil {
		c.cache.Put(c.storedKey(r), archive.Bytes())
	}
}

func (c *Compiler) restore(r *buildPlan) *Program {
	stored, ok := c.cache.Get(c.storedKey(r))
	if !ok {
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(stored), int64(len(stored)))
	if err != nil {
		return nil
	}
	dir, err := c.runner.Folder()
	if err != nil || os.CopyFS(dir, archive) != nil {
		return nil
	}
	p := c.program(r, dir)
	p.Standard = archive.Comment
	return p
}

// withFlags puts flags at {flags}. A line without that gets them at its end, if atEnd is set.
func withFlags(line, flags []string, atEnd bool) []string {
	if i := slices.Index(line, "{flags}"); i >= 0 {
		return slices.Concat(line[:i], flags, line[i+1:])
	}
	if atEnd && len(line) > 0 {
		return slices.Concat(line, flags)
	}
	return slices.Clone(line)
}

// expand replaces placeholders, which are given in pairs with their values.
func expand(line []string, pairs ...string) []string {
	expanded := slices.Clone(line)
	for i := range expanded {
		for j := 0; j < len(pairs); j += 2 {
			expanded[i] = strings.ReplaceAll(expanded[i], pairs[j], pairs[j+1])
		}
	}
	return expanded
}

// locate makes absolute those words that name something in the spec's folder, such as
// grader.cpp, ./build.sh or -Iinclude, because commands run elsewhere.
func (c *Compiler) locate(line []string) []string {
	if c.spec.Dir == "" {
		return line
	}
	for i, word := range line {
		option := ""
		if strings.HasPrefix(word, "-I") || strings.HasPrefix(word, "-L") {
			option = word[:2]
		}
		name := word[len(option):]
		if name == "" || name[0] == '-' || i == 0 && !strings.ContainsAny(name, `/\`) {
			continue
		}
		// A bare word such as "build" is a path only after an option that takes a folder.
		path := inSpec(c.spec, name).path
		folderWanted := option != "" || i > 0 && (line[i-1] == "-I" || line[i-1] == "-L" || strings.HasPrefix(line[i-1], "-i"))
		if info, err := os.Stat(path); err == nil && (folderWanted || !info.IsDir() && strings.ContainsAny(name, `./\`)) {
			line[i] = option + path
		}
	}
	return line
}
