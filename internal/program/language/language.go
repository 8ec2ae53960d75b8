// Package language is the one table of programming languages: how each is recognised, compiled,
// run, wrapped for an online judge and mutated. It opens no file and starts no process.
package language

import (
	"bytes"
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/setter/setter/internal/support/diag"
)

// The names of the built-in languages, as a spec writes them.
const (
	C      = "c"
	CPP    = "cpp"
	Python = "python"
	Java   = "java"
	Go     = "go"
	Rust   = "rust"
	// Executable is a program that is ready to run. It is known by its first bytes.
	Executable = "executable"
)

// DefaultStandard is the C++ standard unless the flags name another.
const DefaultStandard = "-std=gnu++17"

// Syntax is a family of languages whose sources split into tokens in the same way.
type Syntax uint8

// The syntaxes. A source in OtherSyntax cannot be mutated.
const (
	OtherSyntax Syntax = iota
	CSyntax
	PythonSyntax
)

// Language is one row of the table. The zero Language is an unknown one.
type Language struct {
	Name string
	// Endings are those of its files, the usual one first.
	Endings []string
	// Compile and Run are command lines with placeholders. Flags are the spec's, and Pos is
	// where the spec adds or changes the language.
	Compile, Run, Flags []string
	Pos                 diag.Pos
	// TimeFactor is the spec's, or 0. Grader has the paths of the files that go into each solution.
	TimeFactor float64
	Grader     []string

	// Interpreted says that Compile only checks the syntax, so flags go to Run alone.
	Interpreted bool
	// Native says that no runtime reserves address space on the program's behalf.
	Native bool
	// Preprocessed says that a source finds its other files with #include.
	Preprocessed bool
	Syntax       Syntax
	// Smallest is a program that does nothing, and compiles wherever the compiler works.
	Smallest string
	// Wrapper names the template that fits a checker to another calling convention, if there is one.
	Wrapper string

	// Imports, if set, lists the files that a file may need, relative to the program's folder.
	// Siblings lists what is in that folder.
	Imports func(name, text string, siblings func() []string) []string
	// ImportRoots, if set, lists further folders in which a source may find its imports.
	ImportRoots func(text []byte) []string
	// MainClass is set if a class names the file. It gives the class to run and the stem that
	// the file must have. The compiler of such a language is given every file.
	MainClass func(text []byte, stem string) (class, fileStem string)

	// aliases are other names that a spec may use.
	aliases []string
	// shebang is a word by which the first line of a script names the language.
	shebang string
	// commands are the names to try for the first word of Compile, if it has several.
	commands []string
	// static says that Compile is the built-in line of GCC, to which Windows adds -static.
	static bool
	// outOfMemory is what a program writes to standard error when it is refused memory.
	outOfMemory []string
	// uncaught starts the report of an uncaught error, if that ends with an ordinary exit code.
	uncaught string
}

var table = []Language{
	{
		Name: C, Endings: words(".c"), Smallest: "#include <stdio.h>\nint main(void) { return 0; }\n",
		Compile: words("gcc -O2 -std=gnu11 -DONLINE_JUDGE -o {binary} {source} -lm"), Run: words("{binary}"),
		commands: words("gcc clang cc"), static: true,
		Native: true, Preprocessed: true, Syntax: CSyntax,
	},
	{
		Name: CPP, aliases: words("c++"), Endings: words(".cpp .cc .cxx .c++ .C"), Smallest: "#include <cstdio>\nint main() {}\n",
		Compile: words("g++ -O2 " + DefaultStandard + " -DONLINE_JUDGE -pthread -o {binary} {source}"), Run: words("{binary}"),
		commands: words("g++ clang++ c++"), static: true,
		Native: true, Preprocessed: true, Syntax: CSyntax, Wrapper: "adapter.cpp",
		outOfMemory: []string{"'std::bad_alloc'", "type std::bad_alloc"},
	},
	{
		Name: Python, aliases: words("py python3"), Endings: words(".py .py3"), shebang: "python", Smallest: "pass\n",
		Compile: words("python3 -I -m py_compile {source}"), Run: words("python3 {flags} {source}"),
		commands: pythonCommands(), Imports: pythonImports, ImportRoots: pythonRoots,
		Interpreted: true, Syntax: PythonSyntax, Wrapper: "adapter.py",
		outOfMemory: []string{"\nMemoryError"}, uncaught: "Traceback (most recent call last)",
	},
	{
		Name: Java, Endings: words(".java"), Smallest: "class Main { public static void main(String[] args) {} }\n",
		Compile: words("javac -encoding UTF-8 -d {dir} {flags} {source}"),
		Run:     words("java -Xmx{memory}m -Xss{stack}m " + javaMemoryFlags + " -XX:-UsePerfData -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {dir} {class}"),
		Imports: javaImports, MainClass: javaMainClass,
		outOfMemory: []string{"java.lang.OutOfMemoryError"}, uncaught: "Exception in thread ",
	},
	{
		Name: Go, aliases: words("golang"), Endings: words(".go"), Smallest: "package main\n\nfunc main() {}\n",
		Compile: words("go build -trimpath {flags} -o {binary} {source}"), Run: words("{binary}"),
		outOfMemory: []string{"runtime: out of memory"}, uncaught: "goroutine 1 [",
	},
	{
		Name: Rust, Endings: words(".rs"), Smallest: "fn main() {}\n",
		Compile: words("rustc --edition=2021 -Copt-level=2 -Cstrip=debuginfo -o {binary} {source}"), Run: words("{binary}"),
		Imports: rustImports, Native: true,
		outOfMemory: []string{"memory allocation of "},
	},
	{Name: Executable, Run: words("{binary}")},
}

func words(line string) []string { return strings.Fields(line) }

func pythonCommands() []string {
	if runtime.GOOS == "windows" {
		return words("py python python3") // There, python3 often only opens the Microsoft Store.
	}
	return words("python3 python")
}

// Of gives the built-in language of a file by its ending, or the zero Language.
func Of(name string) Language { return Set(table).ByEnding(name) }

// Named gives the built-in language of that name, or the zero Language.
func Named(name string) Language { return Set(table).named(name) }

// Compiled lists the built-in languages that need a compiler or an interpreter.
func Compiled() Set {
	return slices.DeleteFunc(slices.Clone(table), func(l Language) bool { return l.Name == Executable })
}

// Known reports whether this is a language at all.
func (l Language) Known() bool { return l.Name != "" }

// Title gives the language's name as a statement prints it.
func (l Language) Title() string {
	if l.Name == CPP {
		return "C++"
	}
	first, size := utf8.DecodeRuneInString(l.Name)
	return string(unicode.ToUpper(first)) + l.Name[size:]
}

// TimeLimit gives the limit for the language's solutions.
func (l Language) TimeLimit(limit time.Duration) time.Duration {
	return time.Duration(float64(limit) * cmp.Or(l.TimeFactor, 1))
}

// MayInclude reports whether a file is a source or a header in which #include names other files.
func MayInclude(name string) bool {
	return Of(name).Preprocessed || slices.Contains(words(".h .hpp .inc"), strings.ToLower(filepath.Ext(name)))
}

// IsHeader reports whether a file is one that C and C++ include, and do not compile alone.
func IsHeader(name string) bool { return MayInclude(name) && !Of(name).Known() }

// Commands lists the names under which a compiler or an interpreter may be installed, best first.
func Commands(name string) []string {
	for _, l := range table {
		if l.commands != nil && l.Compile[0] == name {
			return l.commands
		}
	}
	return []string{name}
}

// Uncaught reports whether a program's standard error shows an uncaught error, whose exit code
// could be taken for a checker's verdict.
func Uncaught(stderr []byte) bool {
	return slices.ContainsFunc(table, func(l Language) bool {
		return l.uncaught != "" && (bytes.HasPrefix(stderr, []byte(l.uncaught)) || bytes.Contains(stderr, []byte("\n"+l.uncaught)))
	})
}
