package run

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/setter/setter/internal/support/scratch"
)

// Box is a scratch folder in which one program runs at a time.
type Box struct {
	// Dir is the folder.
	Dir string

	runner   *Runner
	launcher *launcher
	resident *resident
	// input and output are files and not pipes, so that a program may seek in or map them, and
	// is never kept waiting by us.
	input, output *os.File
	confined      bool
	idle, broken  bool
}

func newBox(runner *Runner, confined bool) (_ *Box, err error) {
	b := &Box{runner: runner, confined: confined}
	if b.Dir, err = runner.Folder(); err != nil {
		return nil, err
	}
	root := filepath.Dir(b.Dir)
	if b.input, err = streamFile(root); err != nil {
		return nil, err
	}
	if b.output, err = streamFile(root); err != nil {
		return nil, errors.Join(err, b.input.Close())
	}
	if b.launcher, err = newLauncher(root, confined); err != nil {
		return nil, errors.Join(err, b.input.Close(), b.output.Close())
	}
	return b, nil
}

// Run runs a program to its end. The error is about the machine or the context, never about
// what the program did.
func (b *Box) Run(ctx context.Context, command Command) (Result, error) {
	if err := errors.Join(refill(b.input, command.Input), refill(b.output, nil)); err != nil {
		return Result{}, err
	}
	result, err := b.executeWhileHopeful(ctx, command)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return Result{}, err
	}
	if result.CutShort != "" {
		return result, nil
	}
	offset, err := b.input.Seek(0, io.SeekCurrent)
	result.ReadInput = offset > 0
	return result, errors.Join(err, collect(b.output, command.Limits.Output, &result))
}

// executeWhileHopeful asks about the output at doubling intervals, so that asking costs at most
// as much again as reading it once.
func (b *Box) executeWhileHopeful(ctx context.Context, command Command) (result Result, err error) {
	if command.Resident {
		return b.fork(ctx, command)
	}
	if command.Hopeless == nil {
		return b.execute(ctx, command, b.input, b.output)
	}
	program := Party{b, command}.start(ctx, b.input, b.output, &result)
	for wait := time.Second; ; wait *= 2 {
		select {
		case err = <-program.done:
			return result, err
		case <-time.After(wait):
		}
		if info, err := b.output.Stat(); err == nil {
			if why := command.Hopeless(io.NewSectionReader(b.output, 0, info.Size())); why != "" {
				err = program.cutShort(OutputLimit, why)
				return result, err
			}
		}
	}
}

// TakeOutput replaces a result's output with a file that the program wrote in the box, and
// reports whether there is one. A link does not count: it could lead to the answer.
func (b *Box) TakeOutput(name string, limit int64, result *Result) (bool, error) {
	path := filepath.Join(b.Dir, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false, nil
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrPermission) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, errors.Join(collect(file, limit, result), file.Close())
}

// Release empties the box and gives it back to its runner.
func (b *Box) Release() {
	usable := b.stopResident() == nil && !b.broken && b.Empty() == nil
	b.runner.mu.Lock()
	defer b.runner.mu.Unlock()
	b.idle = usable
}

// execute runs a program on the given streams. Cancelling the context kills the program, whose
// result is still given.
func (b *Box) execute(ctx context.Context, command Command, stdin, stdout *os.File) (Result, error) {
	command = b.complete(command)
	from, to, err := os.Pipe()
	if err != nil {
		return Result{}, err
	}
	stderr := make(chan []byte, 1)
	go func() { stderr <- readEnds(from) }()
	result, err := b.launcher.execute(ctx, command, b.Dir, [3]*os.File{stdin, stdout, to})
	err = errors.Join(err, to.Close())
	if command.Observer != nil {
		command.Observer.Ended(result.sawAll)
	}
	// Where a descendant can escape, it may hold the pipe open for ever.
	abandon := time.AfterFunc(5*time.Second, func() { _ = from.Close() })
	result.Stderr = AsWritten(<-stderr)
	if abandon.Stop() {
		err = errors.Join(err, from.Close())
	}
	b.broken = err != nil
	return result, err
}

// complete fills in what a command leaves to its box.
func (b *Box) complete(command Command) Command {
	command.Name, command.Dir = cmp.Or(command.Name, command.Args[0]), cmp.Or(command.Dir, b.Dir)
	command.Env = SetEnv(command.Env, "TMPDIR="+b.Dir, "TMP="+b.Dir, "TEMP="+b.Dir)
	if command.Observer != nil {
		command.Observer = outsideObserver{command.Observer, filepath.Dir(b.Dir)}
	}
	return command
}

// SetEnv gives a copy of an environment in which the settings replace variables of their names.
func SetEnv(env []string, settings ...string) []string {
	replaced := func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.ContainsFunc(settings, func(setting string) bool {
			other, _, _ := strings.Cut(setting, "=")
			return other == name || runtime.GOOS == "windows" && strings.EqualFold(other, name)
		})
	}
	return slices.Concat(settings, slices.DeleteFunc(slices.Clone(env), replaced))
}

// Empty removes all that programs have left in the box.
func (b *Box) Empty() error {
	entries, err := os.ReadDir(b.Dir)
	for _, entry := range entries {
		err = errors.Join(err, scratch.RemoveTree(filepath.Join(b.Dir, entry.Name())))
	}
	return err
}

func (b *Box) close() error {
	return errors.Join(b.stopResident(), b.input.Close(), b.output.Close(), b.launcher.close())
}

func refill(file *os.File, content []byte) error {
	// In this order the file keeps its first page from run to run.
	if _, err := file.WriteAt(content, 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(content))); err != nil {
		return err
	}
	_, err := file.Seek(0, io.SeekStart)
	return err
}
