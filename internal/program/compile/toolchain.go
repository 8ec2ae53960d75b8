package compile

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/setter/setter/internal/program/language"
)

// Toolchain is what builds a source, for a caller that adds flags and reads what they produce.
type Toolchain struct {
	Language language.Language
	// Clang tells Clang from GCC, whatever the command is called.
	Clang bool
	// Compiler is the path of the compiler or the interpreter, if there is one, and Version its number.
	Compiler, Version string
	// Files are the source, and then the headers or modules that it uses from beside it.
	Files []OwnFile
	// Imported says that a grader imports the source, so that a launcher would not be given it.
	Imported bool
}

// OwnFile is a file of the user's that is part of a program.
type OwnFile struct {
	// Name is the one that the user knows, and Copy the one that the compiler is given.
	Name, Copy string
	Text       []byte
}

// Toolchain says how a source would be built. It compiles nothing.
func (c *Compiler) Toolchain(ctx context.Context, source Source) (*Toolchain, error) {
	r, err := c.plan(ctx, source)
	if err != nil {
		return nil, err
	}
	t := &Toolchain{Language: r.language, Imported: r.entry != "", Files: []OwnFile{{source.Name, r.main, source.Text}}}
	if r.compiler != nil {
		t.Compiler, t.Version, t.Clang = r.compiler.path, r.version, r.usesClang()
	}
	for pair := range slices.Chunk(r.names, 2) {
		if i := slices.IndexFunc(r.files, func(f File) bool { return f.Name == pair[0] }); pair[0] != r.main {
			t.Files = append(t.Files, OwnFile{pair[1], pair[0], r.files[i].Text})
		}
	}
	return t, nil
}

// Find gives the index in Files of a path that a compiler or a program printed, or -1.
func (t *Toolchain) Find(printed string) int {
	name := path.Base(filepath.ToSlash(printed))
	return slices.IndexFunc(t.Files, func(f OwnFile) bool { return f.Copy == name })
}

// Lines gives the file's lines without their endings. Line 1 has index 0.
func (f OwnFile) Lines() []string {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(f.Text))
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}
