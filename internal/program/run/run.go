// Package run starts programs under limits and measures them. No other package starts one.
//
// A program runs in a Box: a scratch folder and, except on Windows, a supervisor. That is this
// executable started again, which serves one run after another. It owns the program's
// descendants, and kills them when the run ends or when we do, however we end.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/scratch"
)

// Limits bound one run. Sizes are in bytes, and zero means no limit.
type Limits struct {
	// CPU is the processor time of the program and its descendants.
	CPU time.Duration
	// Wall stops a program that waits. One that keeps computing gets up to ten times as long,
	// so that a busy machine does not change a verdict.
	Wall time.Duration
	// Memory is the peak resident size.
	Memory int64
	// Output bounds standard output and each file written.
	Output int64
	// Stack is the size of the stack; zero leaves it as it is. Windows fixes it at link time.
	Stack int64
}

// Limit names one of the Limits.
type Limit int8

// The limits that a run can exceed.
const (
	NoLimit Limit = iota
	CPULimit
	WallLimit
	MemoryLimit
	OutputLimit
	// ProcessLimit means more than MaxProcesses at once.
	ProcessLimit
)

// MaxProcesses is the most processes that one run may have.
const MaxProcesses = 256

// Command is a program to run.
type Command struct {
	// Name stands for the program in an error; the default is its path.
	Name string
	// Args starts with the absolute path of the executable.
	Args []string
	// Env is the whole environment, but for the temporary folder, which is the box's.
	Env []string
	// Dir is the working folder; the default is the box's.
	Dir    string
	Input  []byte
	Limits Limits
	// Readable lists what a confined program may read besides the system and its box.
	Readable []string
	// Observer may be nil.
	Observer Observer
	// Resident says that the program can fork for each run in a box, where the system allows. It must
	// have limits of time, and be the box's only program until that is released. Its standard error is lost.
	Resident bool
	// Hopeless, if set, is shown the output of a long run now and then. It may give a reason to
	// cut the run short.
	Hopeless func(sofar *io.SectionReader) (why string)
}

// Result is what a run did.
type Result struct {
	// Exceeded is the limit that the run went over, if any.
	Exceeded Limit
	// CutShort, if set, says why the run was stopped before it had quite reached that limit.
	CutShort string
	// Exit is the exit code. Crash, if set, names the signal or exception that ended the program.
	Exit  int
	Crash string

	CPU, Wall time.Duration
	// Memory is the peak resident size, and Reserved the peak address space where that is known.
	Memory, Reserved int64
	// Stack is the size that the stack was given, where that is less than was asked.
	Stack int64
	// Confined says that the program could reach no file but those allowed.
	Confined bool
	// ReadInput says that the program read from standard input.
	ReadInput bool

	// Output is cut at the limit, and has the same line endings on every system. Stderr keeps only its start and its end.
	Output, Stderr []byte

	// sawAll says that the command's observer was told of every path.
	sawAll bool
}

// Succeeded reports whether the program ended by itself, within its limits, with exit code 0.
func (r Result) Succeeded() bool { return r.Exceeded == NoLimit && r.Crash == "" && r.Exit == 0 }

// Aborted reports whether the program called abort, as a failed assertion does.
func (r Result) Aborted() bool {
	return strings.HasPrefix(r.Crash, "SIGABRT") || strings.HasSuffix(r.Crash, "(abort)")
}

// Ending says how the run ended, as the rest of a sentence about the program.
func (r Result) Ending(limits Limits) string {
	switch {
	case r.CutShort != "":
		return r.CutShort
	case r.Exceeded == CPULimit:
		return fmt.Sprintf("used more than %v of CPU time", limits.CPU)
	case r.Exceeded == WallLimit:
		return fmt.Sprintf("was still waiting at the wall-time limit of %v, having used %v of CPU time", limits.Wall, r.CPU.Round(time.Millisecond))
	case r.Exceeded == MemoryLimit:
		return "used more than " + diag.LimitSize(limits.Memory) + " of memory"
	case r.Exceeded == OutputLimit:
		return "wrote more than " + diag.LimitSize(limits.Output)
	case r.Exceeded == ProcessLimit:
		return fmt.Sprintf("started more than %d processes", MaxProcesses)
	case r.Crash != "":
		return "crashed with " + r.Crash
	}
	return fmt.Sprintf("exited with code %d", r.Exit)
}

// Runner keeps boxes for reuse. Its zero value is ready, costs nothing until it is used, and
// is safe for concurrent use.
type Runner struct {
	mu     sync.Mutex
	root   *scratch.Folder
	boxes  []*Box
	closed bool
}

// Folder makes a temporary folder that lasts until the runner is closed.
func (r *Runner) Folder() (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return "", errors.New("the runner is closed")
	}
	if r.root == nil {
		var err error
		if r.root, err = scratch.New(); err != nil {
			return "", fmt.Errorf("cannot make a scratch folder: %w", err)
		}
	}
	return os.MkdirTemp(r.root.Dir, "")
}

// Box gives an empty box for the caller's use until it is released. Programs in a confined box
// are kept from other files and from the network, as far as the system allows.
func (r *Runner) Box(confined bool) (*Box, error) {
	r.mu.Lock()
	for _, box := range r.boxes {
		if box.idle && box.confined == confined {
			box.idle = false
			r.mu.Unlock()
			return box, nil
		}
	}
	r.mu.Unlock()

	box, err := newBox(r, confined)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.boxes = append(r.boxes, box)
	return box, nil
}

// Run runs a trusted program, one that is not confined.
func (r *Runner) Run(ctx context.Context, command Command) (Result, error) {
	box, err := r.Box(false)
	if err != nil {
		return Result{}, err
	}
	defer box.Release()
	return box.Run(ctx, command)
}

// Close ends the supervisors and removes every folder. No run may be under way.
func (r *Runner) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	var failures []error
	for _, box := range r.boxes {
		failures = append(failures, box.close())
	}
	r.boxes = nil
	if r.root != nil {
		failures = append(failures, r.root.Remove())
	}
	return errors.Join(failures...)
}
