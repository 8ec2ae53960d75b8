package compile

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/setter/setter/internal/program/language"
)

// unit is the files of one program, under the names that its compiler is given.
type unit struct {
	// main is the file to compile, and class what Java is to run.
	main, class string
	// entry, if set, is a grader's file from which the program starts, and which imports main.
	entry string
	files []File
	// others are files that the compiler must be given too.
	others []string
	// names pairs each file's name with the one that the user knows.
	names []string
	// outside holds the path and the text of each file that is read where it lies.
	outside []string
	// unknowable says that the program may read files that cannot be found in advance.
	unknowable bool
	// lacksTestlib says that a file includes testlib.h, and that it was not found.
	lacksTestlib bool
}

func (u *unit) add(name, shown string, text []byte) {
	u.files, u.names = append(u.files, File{name, text}), append(u.names, name, shown)
}

func (u *unit) has(name string) bool {
	return slices.ContainsFunc(u.files, func(f File) bool { return f.Name == name })
}

// gather finds a program's files. The command lines have their paths made absolute already.
func gather(l language.Language, source Source, g grader, words []string) *unit {
	stem, extension := plainName(source.Name)
	// C++ always gets .cpp, since a compiler may not know the rarer endings.
	if !slices.Contains(l.Endings, extension) && len(l.Endings) > 0 || l.Name == language.CPP {
		extension = l.Endings[0]
	}
	u := &unit{main: cmp.Or(g.module, stem+extension), class: stem}
	switch {
	case l.Name == language.Executable:
		u.main = binaryName()
		u.add(u.main, source.Name, source.Text)
		return u
	case l.Preprocessed:
		scanIncludes(u, source, g.files, words)
		return u
	case l.MainClass != nil:
		u.class, stem = l.MainClass(source.Text, stem)
		u.main = stem + l.Endings[0]
	}
	u.add(u.main, source.Name, source.Text)
	u.addGrader(l, g)
	roots := []string{"."}
	if l.ImportRoots != nil {
		roots = append(roots, l.ImportRoots(source.Text)...)
	}
	// Each file found is searched in its turn, and none is added twice.
	for i := 0; l.Imports != nil && i < len(u.files); i++ {
		for _, name := range l.Imports(u.files[i].Name, string(u.files[i].Text), source.place.siblings) {
			u.addFirst(source, roots, path.Clean(name))
		}
	}
	if l.MainClass != nil {
		for _, file := range u.files[1:] {
			if l.Compiles(file.Name) {
				u.others = append(u.others, file.Name)
			}
		}
	}
	if source.WithData {
		for _, file := range source.Mentioned() {
			if !u.has(file.Name) {
				u.files = append(u.files, file)
			}
		}
	}
	for _, word := range words {
		if text, ok := (place{path: word}).read(); ok && filepath.IsAbs(word) {
			u.outside = append(u.outside, word, string(text))
		}
	}
	return u
}

// addFirst adds the first file of that name under any of the roots.
func (u *unit) addFirst(source Source, roots []string, name string) {
	if !filepath.IsLocal(name) || u.has(name) {
		return
	}
	for _, root := range roots {
		if text, ok := source.place.beside(path.Join(root, name)).read(); ok {
			u.add(name, filepath.Join(filepath.Dir(source.Name), root, name), decode(text))
			return
		}
	}
}

func (p place) siblings() []string {
	var entries []fs.DirEntry
	if p.shipped != nil {
		entries, _ = fs.ReadDir(p.shipped.FS, path.Dir(p.path)) // The compiler names what is missing.
	} else if p.path != "" {
		entries, _ = os.ReadDir(filepath.Dir(p.path))
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}
