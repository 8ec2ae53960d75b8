// Package probe builds a program so that each run leaves a trace: the edges that it took, how
// often, and the operands that it compared. Such a program can also stay resident, and fork for
// each run.
package probe

import (
	"context"
	_ "embed"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/language"
)

var (
	//go:embed source/probe.c
	nativeProbe []byte
	//go:embed source/probe.py
	pythonProbe []byte
)

// Program is a source that was built with a probe.
type Program struct {
	*compile.Program
	syntax language.Syntax
	mode   Mode
}

// Mode is what a probe does.
type Mode string

// A blind probe only forks, and leaves empty traces. Its program is built as quickly as can be.
const (
	Watching Mode = "watching"
	Blind    Mode = "blind"
)

// VariantName is the int that a C or C++ program may declare, to learn which variant it is to be.
const VariantName = "setter_variant"

// Env gives the settings that tell a program of its mode and its variant.
func (p *Program) Env(variant int) []string {
	return []string{"SETTER_PROBE=" + string(p.mode), "SETTER_VARIANT=" + strconv.Itoa(variant)}
}

// Build compiles a source with a probe. If that cannot be done, it says why: for a blind
// probe, in the compiler's words.
func Build(ctx context.Context, compiler *compile.Compiler, source compile.Source, mode Mode) (p *Program, whyNot string, err error) {
	l := language.Of(source.Name)
	switch {
	case l.Syntax == language.OtherSyntax || language.IsExecutable(source.Text):
		return nil, "it is not in C, C++ or Python", nil
	case l.Syntax == language.PythonSyntax:
		toolchain, err := compiler.Toolchain(ctx, source)
		if err != nil {
			return nil, "", err
		}
		if toolchain.Imported && mode == Watching {
			return nil, "it is a module of the grader", nil
		}
		source.Launcher = "_setter_probe.py"
		source.Extra = append(slices.Clip(source.Extra), compile.File{Name: source.Launcher, Text: pythonProbe})
	case l.Syntax == language.CSyntax:
		if source, err = withNativeProbe(ctx, compiler, source, l.Endings[0], mode); err != nil {
			return nil, "", err
		}
	}
	compiled, err := compiler.Compile(ctx, source)
	if err != nil {
		return nil, "", err
	}
	switch {
	case compiled.CompileError != "" && mode == Blind:
		return nil, compiled.CompileError, nil
	case compiled.CompileError != "":
		return nil, "its compiler refuses -fsanitize-coverage, which needs GCC 8 or Clang 9", nil
	}
	return &Program{compiled, l.Syntax, mode}, "", nil
}

// withNativeProbe adds the flags that call the probe, and the probe itself. That is compiled
// apart, or it would call itself.
func withNativeProbe(ctx context.Context, compiler *compile.Compiler, source compile.Source, ending string, mode Mode) (compile.Source, error) {
	const object = "_setter_probe.o"
	own := compile.Source{Name: "probe" + ending, Text: nativeProbe, Flags: strings.Fields("-c -w -O2 -fno-stack-protector -fno-sanitize=all")}
	flags := []string{"-O0"}
	if mode == Watching {
		flags = []string{"-g1", "-fsanitize-coverage=trace-pc,trace-cmp"}
	}
	// Apple's linker cannot wrap a function.
	if mode == Watching && runtime.GOOS != "darwin" {
		own.Flags = append(own.Flags, "-DWRAP_TEXT_COMPARISONS")
		for _, function := range []string{"strcmp", "strncmp", "memcmp"} {
			flags = append(flags, "-fno-builtin-"+function, "-Wl,--wrap="+function)
		}
	}
	compiled, err := compiler.Compile(ctx, own)
	if err != nil {
		return source, err
	}
	if compiled.Clang {
		flags = append(flags, "-fno-sanitize-link-runtime")
	}
	// Without shared libraries a process forks in half the time, but some systems lack the static ones.
	if mode == Watching && runtime.GOOS == "linux" {
		empty, err := compiler.Compile(ctx, compile.Source{Name: "empty" + ending, Text: []byte("int main() { return 0; }\n"), Flags: []string{"-static"}})
		if err != nil {
			return source, err
		}
		if empty.CompileError == "" {
			flags = append(flags, "-static")
		}
	}
	// If the probe did not compile, the linker refuses the program for lack of it.
	code, _ := os.ReadFile(compiled.Binary())
	source.Flags = slices.Concat(source.Flags, flags, []string{"-w", "-Wl," + object})
	source.Extra = append(slices.Clip(source.Extra), compile.File{Name: object, Text: code})
	return source, nil
}
