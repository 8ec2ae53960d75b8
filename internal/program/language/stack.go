package language

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Linux sizes a stack when a program starts. Windows and macOS take the size from the program's file.

// OnSystem fits the command lines to a system, such as "windows", for a program that wants a stack
// of some bytes. It also gives the size that the program's file is to state, or 0 if it states none.
func (l Language) OnSystem(system string, wanted int64) (_ Language, stated int64) {
	if system == "windows" {
		if l.static {
			l.Compile = append(slices.Clip(l.Compile), "-static") // Its DLLs may not be on the PATH.
		}
		if l.Interpreted || l.MainClass != nil {
			return l, 0
		}
		return l, min(wanted, 1<<30)
	}
	l.Compile, l.Flags = withoutWindowsStack(l.Compile), withoutWindowsStack(l.Flags)
	if system != "darwin" {
		return l, 0
	}
	stated = max(min(wanted, 512<<20)>>20, 1) << 20
	flag := fmt.Sprintf("-Wl,-stack_size,%#x", stated)
	switch {
	case l.callsGCC():
	case len(l.Compile) > 0 && filepath.Base(l.Compile[0]) == "rustc":
		flag = "-Clink-arg=" + flag
	default:
		return l, 0
	}
	l.Compile = append(l.Compile, flag)
	return l, stated
}

// withoutWindowsStack drops the flag that setters on Windows write by habit, and that other linkers refuse.
func withoutWindowsStack(line []string) []string {
	return slices.DeleteFunc(slices.Clone(line), func(word string) bool {
		option, _, _ := strings.Cut(strings.Replace(strings.TrimPrefix(word, "-Wl,"), "=", ",", 1), ",")
		return strings.HasPrefix(word, "-Wl,") && (option == "--stack" || option == "-stack")
	})
}

// MakesOwnStack reports whether the language's runtime sizes its stacks, whatever the system gives.
func (l Language) MakesOwnStack() bool {
	return l.Name == Go || slices.ContainsFunc(l.Run, func(word string) bool { return strings.Contains(word, "{stack}") })
}
