package testfiles

import (
	"cmp"
	"slices"

	"github.com/setter/setter/internal/support/diag"
)

// Tree lists a folder or an archive that holds other things than tests, and gives its folders too.
// Links and unsafe entries are left out with a warning, and stop nothing else.
func Tree(path string, limits Limits) (s *Set, folders []string, err error) {
	s = &Set{Path: path, Layout: Bare}
	l := &listing{set: s, limits: Limits{cmp.Or(limits.Entries, DefaultEntries), cmp.Or(limits.Bytes, DefaultBytes)}, names: map[string]bool{}}
	if path == "-" {
		s.Path = "./-"
	}
	if err = l.read(nil); err == nil && s.Layout == Loose {
		err = diag.Fail(diag.Request, "cannot-read", diag.Pos{File: path}, "this is neither a folder nor an archive").Hint("name the folder or the zip that holds everything")
	}
	if err != nil {
		_ = s.Close() // The first error is the one to tell.
		return nil, nil, err
	}
	for _, f := range l.files {
		if f.link {
			l.refuseLink(f.Path)
		} else {
			s.Files = append(s.Files, f)
		}
	}
	for _, d := range l.refused {
		s.report(diag.Warning, d.Code, d.File, d.Message, "")
	}
	slices.SortStableFunc(s.Files, func(a, b *File) int { return Compare(a.Name, b.Name) })
	return s, l.folders, nil
}
