package spec

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"
)

// FileName is the name of the spec in a problem's folder.
const FileName = "spec.yaml"

// Loader loads specs within limits that keep a hostile one from using all time or memory.
type Loader struct {
	// MaxBytes limits the file, and its text once aliases are expanded.
	MaxBytes int
	// MaxDepth limits the nesting of lists and maps.
	MaxDepth int
	// MaxValues limits the number of keys and values, once aliases are expanded.
	MaxValues int
}

// DefaultLoader has limits well above real use.
func DefaultLoader() Loader { return Loader{MaxBytes: 4 << 20, MaxDepth: 32, MaxValues: 200_000} }

// Load reads a YAML file, or the spec in a folder, within the default limits.
func Load(path string) (*Spec, error) { return DefaultLoader().Load(path) }

// LoadFS reads the spec in a folder of fsys, within the default limits.
func LoadFS(fsys fs.FS, dir string) (*Spec, error) { return DefaultLoader().LoadFS(fsys, dir) }

// Parse reads a spec from its text, within the default limits. The name is taken for the
// file's path.
func Parse(name string, text []byte) (*Spec, error) { return DefaultLoader().parse(onDisk(name), text) }

// Load reads a YAML file, or the spec in a folder.
func (l Loader) Load(path string) (*Spec, error) {
	if inner, ok := FileIn(path); ok {
		path = inner
	}
	text, err := l.read(path)
	if err != nil {
		return nil, err
	}
	return l.parse(onDisk(path), text)
}

// LoadFS reads the spec in a folder of fsys.
func (l Loader) LoadFS(fsys fs.FS, dir string) (*Spec, error) {
	s := &Spec{Path: path.Join(dir, FileName), Name: path.Base(dir)}
	text, err := fs.ReadFile(fsys, s.Path)
	if err == nil {
		s.FS, err = fs.Sub(fsys, dir)
	}
	if err != nil {
		return nil, diag.CannotRead(diag.Pos{File: s.Path}, err)
	}
	return l.parse(s, text)
}

// FileIn gives the path of the spec in a folder, if it has one. Letter case does not count, so
// that a folder means the same on every system.
func FileIn(dir string) (string, bool) {
	names := []string{FileName, "spec.yml"}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name), true
		}
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", false
	}
	children, _ := os.ReadDir(dir) // whoever goes on to read the folder reports it
	for _, child := range children {
		if slices.Contains(names, strings.ToLower(child.Name())) {
			return filepath.Join(dir, child.Name()), true
		}
	}
	return "", false
}

// read gives at most one byte more than the limit, so that an endless file ends.
func (l Loader) read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, diag.CannotRead(diag.Pos{File: path}, err)
	}
	text, err := io.ReadAll(io.LimitReader(file, int64(l.MaxBytes)+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, diag.CannotRead(diag.Pos{File: path}, err)
	}
	return text, nil
}

// onDisk starts the spec of a file, named after the file or, for spec.yaml, after its folder.
func onDisk(path string) *Spec {
	dir, base := filepath.Dir(path), filepath.Base(path)
	s := &Spec{Path: path, Dir: dir, FS: os.DirFS(dir), Name: strings.TrimSuffix(base, filepath.Ext(base))}
	if whole, err := filepath.Abs(dir); err == nil && strings.EqualFold(s.Name, "spec") && filepath.Dir(whole) != whole {
		s.Name = filepath.Base(whole)
	}
	s.Name = PortableName(s.Name)
	return s
}

// Locate gives the path, for the system and for messages, of a file that the spec names.
// Only if Dir is set is the file there on disk.
func (s *Spec) Locate(rel string) string {
	if rel = filepath.FromSlash(rel); filepath.IsAbs(rel) {
		return rel
	}
	return filepath.Join(filepath.Dir(s.Path), rel)
}

// ReadFile reads a file that the spec names. On disk it may lie outside the spec's folder.
func (s *Spec) ReadFile(rel string) (data []byte, err error) {
	if s.Dir != "" {
		data, err = os.ReadFile(s.Locate(rel))
	} else {
		data, err = fs.ReadFile(s.FS, path.Clean(rel))
	}
	if err != nil {
		return nil, diag.CannotRead(diag.Pos{File: s.Locate(rel)}, err)
	}
	return data, nil
}

// Exists reports whether a path relative to the spec is a file.
func (s *Spec) Exists(rel string) bool {
	info, err := s.stat(rel)
	return err == nil && !info.IsDir()
}

func (s *Spec) stat(rel string) (fs.FileInfo, error) {
	if s.Dir == "" && !filepath.IsAbs(rel) {
		return fs.Stat(s.FS, path.Clean(rel))
	}
	return os.Stat(s.Locate(rel))
}

// Glob lists the files that a pattern relative to the spec matches, in the same form as the
// pattern. A file of exactly that name wins, so that brackets in a name need no escaping.
func (s *Spec) Glob(pattern string) []string {
	if s.Exists(pattern) {
		return []string{pattern}
	}
	fixed, fsys := "", s.FS
	if magic := strings.IndexAny(pattern, "*?["); magic >= 0 && s.Dir != "" {
		fixed = pattern[:strings.LastIndexByte(pattern[:magic], '/')+1]
		fsys = os.DirFS(s.Locate(fixed))
	}
	matches, _ := fs.Glob(fsys, pattern[len(fixed):]) // the loader has checked the pattern
	var files []string
	for _, match := range matches {
		if !strings.HasPrefix(path.Base(match), ".") && s.Exists(fixed+match) {
			files = append(files, fixed+match)
		}
	}
	return files
}

// Quote shows the offending line with each diagnostic that points into the spec.
func (s *Spec) Quote(list []diag.Diagnostic) {
	for i, d := range list {
		if d.File == s.Path && d.Excerpt == "" && d.Column > 0 {
			textfile.QuoteFrom(strings.NewReader(s.text), list[i:i+1])
		}
	}
}

// NameOf gives the name that Load would give, without checking the rest of the spec.
func (l Loader) NameOf(path string) string {
	s := onDisk(path)
	if raw, err := l.read(path); err == nil {
		d := &decoder{Loader: l, spec: s}
		if root := d.document(raw); root != nil {
			d.name(d.fields(root, "the spec", topKeys).get("name"))
		}
	}
	return s.Name
}

// LooksLikeSpec tells a spec from the other YAML files of a contest, by the keys at its top. A
// file that does not parse goes by its text, so that it is still found, and reported.
func (l Loader) LooksLikeSpec(path string) bool {
	raw, err := l.read(path)
	if err != nil {
		return true
	}
	telling := []string{"input", "constraints", "tests", "reference"}
	d := &decoder{Loader: l, spec: onDisk(path)}
	root := d.document(raw)
	if root == nil {
		if text, err := textfile.Decode(path, raw); err == nil {
			raw = text
		}
		return regexp.MustCompile(`(?im)(^|[{,])[\s\pZ]*["']?(` + strings.Join(telling, "|") + `)["']?[ \t]*([:：]|$)`).Match(raw)
	}
	return slices.ContainsFunc(d.pairs(root, "the spec", ""), func(f field) bool { return slices.Contains(telling, strings.ToLower(f.key.Value)) })
}
