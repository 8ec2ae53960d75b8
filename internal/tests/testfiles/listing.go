package testfiles

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/setter/setter/internal/support/diag"
)

// listing gathers the entries of a folder or an archive, within the limits.
type listing struct {
	set     *Set
	limits  Limits
	files   []*File
	names   map[string]bool
	entries int
	bytes   int64
	refused []diag.Diagnostic
	// folders are those that have an entry of their own.
	folders []string
}

// stdinName is how messages name standard input.
const stdinName = "<stdin>"

// maxRefusals keeps the report on a hostile archive short.
const maxRefusals = 20

// read lists whatever the set's path turns out to be.
func (l *listing) read(stdin io.Reader) error {
	s := l.set
	if s.Path == "-" {
		s.Path = stdinName
		return l.readStdin(stdin)
	}
	file, err := os.Open(s.Path)
	if err != nil {
		return unreadable(s.Path, err)
	}
	s.closers = append(s.closers, file)
	info, err := file.Stat()
	switch {
	case err != nil:
		return unreadable(s.Path, err)
	case info.IsDir():
		return l.readFolder()
	case !info.Mode().IsRegular():
		return l.readStream(file)
	}
	loose := &File{Disk: s.Path, Size: info.Size()}
	if err := l.readFile(file, loose); err != nil || !slices.Contains(l.files, loose) {
		return err
	}
	return s.Close() // A command line may name more files than can be open at once.
}

// readStdin keeps random access to a file that the shell redirected.
func (l *listing) readStdin(stdin io.Reader) error {
	file, ok := stdin.(*os.File)
	if !ok {
		return l.readStream(stdin)
	}
	info, err := file.Stat()
	if at, seekErr := file.Seek(0, io.SeekCurrent); err != nil || seekErr != nil || at != 0 || !info.Mode().IsRegular() {
		return l.readStream(stdin)
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, info.Size())), nil }
	return l.readFile(file, &File{Size: info.Size(), open: open})
}

// readFile lists an archive, or else takes the file as the one loose input.
func (l *listing) readFile(file *os.File, loose *File) error {
	head := make([]byte, headSize)
	n, err := file.ReadAt(head, 0)
	if err != nil && err != io.EOF {
		return unreadable(l.set.Path, err)
	}
	switch kind, err := sniff(l.set.Path, head[:n]); {
	case err != nil:
		return err
	case kind == zipped:
		return l.readZip(file, loose.Size)
	case kind != plain:
		return l.readPacked(kind, io.NewSectionReader(file, 0, loose.Size))
	}
	l.setLoose(loose)
	return nil
}

func (l *listing) readStream(r io.Reader) error {
	// Reads larger than the buffer bypass it, so a big input is not copied on the way.
	buffered := bufio.NewReaderSize(r, headSize)
	head, err := buffered.Peek(headSize)
	if err != nil && err != io.EOF {
		return unreadable(l.set.Path, err)
	}
	switch kind, err := sniff(l.set.Path, head); {
	case err != nil:
		return err
	case kind == zipped:
		sp, err := l.set.newSpool()
		if err != nil {
			return err
		}
		if _, err := io.Copy(sp, io.LimitReader(buffered, l.limits.Bytes+1)); err != nil {
			return err
		}
		if sp.size > l.limits.Bytes {
			return l.tooLarge()
		}
		return l.readZip(sp.file, sp.size)
	case kind != plain:
		return l.readPacked(kind, buffered)
	}
	l.setLoose(&File{Size: -1, open: func() (io.ReadCloser, error) { return io.NopCloser(buffered), nil }})
	return nil
}

func (l *listing) setLoose(f *File) {
	f.Name, f.Path = filepath.Base(l.set.Path), l.set.Path
	if f.Path == stdinName {
		f.Name = "stdin.in"
	}
	l.set.Layout, l.files = Loose, []*File{f}
}

func (l *listing) readFolder() error {
	root, err := filepath.EvalSymlinks(l.set.Path)
	if err == nil {
		root, err = filepath.Abs(root)
	}
	if err != nil {
		return unreadable(l.set.Path, err)
	}
	return filepath.WalkDir(root, func(disk string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(root, disk) // It cannot fail inside the root.
		shown := filepath.Join(l.set.Path, relative)
		if err != nil {
			return unreadable(shown, err)
		}
		if disk == root {
			return nil
		}
		if entry.IsDir() && isJunk(entry.Name()) {
			return fs.SkipDir
		}
		name, keep, err := l.admit(filepath.ToSlash(relative), entry.IsDir(), 0)
		if !keep {
			return err
		}
		return l.addFromDisk(root, &File{Name: name, Path: shown, Disk: disk, link: entry.Type()&fs.ModeSymlink != 0})
	})
}

// addFromDisk keeps a plain file, or a link to one inside root. Anything else is refused
// if it is named like a test, and is otherwise ignored.
func (l *listing) addFromDisk(root string, f *File) error {
	info, err := os.Stat(f.Disk)
	if err != nil && !f.link {
		return unreadable(f.Path, err)
	}
	inside := true
	if f.link {
		target, err := filepath.EvalSymlinks(f.Disk)
		inside = err == nil && strings.HasPrefix(target, root+string(filepath.Separator))
	}
	switch {
	case err == nil && inside && info.Mode().IsRegular():
		f.Size = info.Size()
		l.files = append(l.files, f)
	case !classify(f).sure:
		l.set.report(diag.Warning, "skipped", f.Path, "is a link or a device, and was not followed", "")
	case f.link:
		l.refuseLink(f.Path)
	default:
		l.refuseSpecial(f.Path)
	}
	return nil
}

// admit counts an entry against the limits, and says whether it is a file worth keeping.
func (l *listing) admit(raw string, folder bool, size uint64) (name string, keep bool, err error) {
	if l.entries++; l.entries > l.limits.Entries {
		return "", false, l.tooMany()
	}
	if size > uint64(l.limits.Bytes-l.bytes) {
		return "", false, l.tooLarge()
	}
	l.bytes += int64(size)
	if len(raw) > maxNameLength {
		l.refuse("unsafe-entry", l.set.Path, fmt.Sprintf("the name %q is longer than %d bytes", diag.Shorten(raw, 40), maxNameLength), "")
		return "", false, nil
	}
	name, safe := cleanName(raw)
	switch {
	case !safe:
		l.refuse("unsafe-entry", l.set.Path, fmt.Sprintf(`the entry "%s" climbs out of its folder`, name),
			"pack the tests again from inside their folder, with relative names")
	case name == "." || isJunk(name):
	case folder || strings.HasSuffix(decodeName(raw), `\`):
		l.folders = append(l.folders, name)
	case l.names[name]:
		l.refuse("repeated-entry", l.set.Path, fmt.Sprintf(`the name "%s" is repeated`, name),
			"judges differ on which copy counts; pack the tests again into a new archive")
	default:
		l.names[name] = true
		return name, true, nil
	}
	return name, false, nil
}

// maxNameLength is the longest path that Linux can open.
const maxNameLength = 4096

func (l *listing) refuse(code, file, message, hint string) {
	if len(l.refused) < maxRefusals {
		l.refused = append(l.refused, diag.Diagnostic{Level: diag.Error, Code: code, Pos: diag.Pos{File: file}, Message: message, Hint: hint})
	}
}

func (l *listing) refuseLink(file string) {
	l.refuse("symlink", file, "is a symlink, which is refused", "put a copy of the file in its place")
}

func (l *listing) refuseSpecial(file string) {
	l.refuse("unsafe-entry", file, "is a device, a pipe or a socket, not a file", "put a plain file in its place")
}

// refusal gives every refused entry as one failure. Only the Kattis format, which shares
// tests between groups that way, may have links among the tests of a folder.
func (l *listing) refusal() error {
	for _, f := range l.files {
		if f.link && l.set.Layout != Kattis && l.set.Layout != DOMjudge && classify(f).sure {
			l.refuse("symlink", f.Path, "is a symlink, which is refused", "if this is part of a Kattis package, name the whole package; otherwise put a copy of the file in its place")
		}
	}
	if l.refused == nil {
		return nil
	}
	return &diag.Failure{Blame: diag.Data, Diagnostics: l.refused}
}

func (l *listing) tooMany() error {
	return diag.Fail(diag.Data, "too-many-entries", diag.Pos{File: l.set.Path}, "holds more than the limit of %d entries", l.limits.Entries).
		Hint("if it really is a test set, raise --max-entries")
}

func (l *listing) tooLarge() error {
	size := fmt.Sprintf("%d bytes", l.limits.Bytes)
	if l.limits.Bytes%(1<<20) == 0 {
		size = fmt.Sprintf("%d MB", l.limits.Bytes>>20)
	}
	return diag.Fail(diag.Data, "too-large", diag.Pos{File: l.set.Path}, "unpacks to more than the limit of %s", size).
		Hint("if it really is a test set, raise --max-bytes")
}
