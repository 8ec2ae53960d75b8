package jury

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/support/cache"
)

// Generate runs an outside generator: a source file and its arguments. It puts the seed for
// {seed}, cut to 31 bits so that an int holds it.
func (j *Jury) Generate(ctx context.Context, line []string, seed uint64) ([]byte, error) {
	program, err := j.program(ctx, "generator", line[0])
	if err != nil {
		return nil, err
	}
	files, err := j.generatorFiles(line)
	if err != nil {
		return nil, err
	}
	args := make([]string, len(line)-1)
	for i, arg := range line[1:] {
		args[i] = strings.ReplaceAll(arg, "{seed}", strconv.FormatUint(seed%(1<<31), 10))
	}
	box, err := j.runner.Box(false)
	if err != nil {
		return nil, err
	}
	defer box.Release()
	if err := compile.WriteFiles(box.Dir, files); err != nil {
		return nil, err
	}
	limits := j.ownLimits()
	limits.CPU, limits.Output = max(limits.CPU, time.Minute), 1<<30
	limits.Wall = limits.CPU + time.Second
	command := program.Command(limits, false, args...)
	// Windows moves a shared file's offset even for a read at a given place.
	if j.spec.Format != nil && runtime.GOOS != "windows" {
		command.Hopeless = j.alreadyInvalid
	}
	result, err := box.Run(ctx, command)
	if err != nil {
		return nil, err
	}
	if !result.Succeeded() {
		ending := result.Ending(limits)
		if len(args) > 0 {
			ending += ", given " + strings.Join(args, " ")
		}
		return nil, j.fault("generator", line[0], ending, result)
	}
	return result.Output, nil
}

// alreadyInvalid says why no more text could make a generator's output valid, if that is so. The
// text may end anywhere, so a fault counts if it is one of too much, or if the reader gave up early.
func (j *Jury) alreadyInvalid(sofar *io.SectionReader) (why string) {
	// Hiding the other methods keeps the reader from going back to quote a line.
	result, err := j.reader().Read(struct{ io.Reader }{sofar}, reader.Options{})
	if err != nil {
		return ""
	}
	read, _ := sofar.Seek(0, io.SeekCurrent) // It cannot fail.
	for _, found := range result.Findings {
		if read < sofar.Size() || slices.Contains([]string{"extra-data", "too-many-values", "blank-line"}, found.Code) {
			return fmt.Sprintf("goes on printing an input that is already invalid (line %d: %s)", found.Line, found.Message)
		}
	}
	return ""
}

// GeneratorFingerprint changes whenever Generate might give other bytes for the same seed.
func (j *Jury) GeneratorFingerprint(ctx context.Context, line []string) (string, error) {
	program, err := j.fingerprint(ctx, "generator", line[0])
	if err != nil {
		return "", err
	}
	files, err := j.generatorFiles(line)
	parts := append([]string{program, strconv.Itoa(len(line))}, line...)
	for _, file := range files {
		parts = append(parts, file.Name, string(file.Text))
	}
	return cache.Sum(parts...).String(), err
}

// generatorFiles gives the data files that a generator finds in its working folder: those that
// its source or its arguments name.
func (j *Jury) generatorFiles(line []string) ([]compile.File, error) {
	source, err := j.Source(line[0])
	if err != nil {
		return nil, err
	}
	files := source.Mentioned()
	for _, arg := range line[1:] {
		if filepath.IsLocal(arg) && j.spec.Exists(arg) {
			text, err := j.spec.ReadFile(arg)
			if err != nil {
				return nil, err
			}
			files = append(files, compile.File{Name: arg, Text: text})
		}
	}
	return files, nil
}
