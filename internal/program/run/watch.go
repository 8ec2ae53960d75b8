package run

import (
	"cmp"
	"os"
	"time"
)

const (
	// tick is how often a running program is measured.
	tick = 10 * time.Millisecond
	// stall is how long a program past its wall limit must use no CPU time to count as waiting.
	stall = 300 * time.Millisecond
	// WallGrace multiplies the wall limit of a program that is still computing.
	WallGrace = 10
)

// usage is what a program and its descendants have used so far.
type usage struct {
	cpu       time.Duration
	memory    int64
	processes int
	// runnable says that a process is ready to compute, where the system tells.
	runnable bool
}

// watch decides, from samples, when a run must be stopped.
type watch struct {
	limits          Limits
	stdout          *os.File
	start, progress time.Time
	peak            usage
	exceeded        Limit
}

func newWatch(limits Limits, stdout *os.File) *watch {
	now := time.Now()
	return &watch{limits: limits, stdout: stdout, start: now, progress: now}
}

// over takes a sample and reports whether a limit is exceeded.
func (w *watch) over(sample usage) bool {
	if w.exceeded != NoLimit {
		return true
	}
	now := time.Now()
	if sample.cpu > w.peak.cpu || sample.runnable {
		w.progress = now
	}
	w.peak.cpu, w.peak.memory = max(w.peak.cpu, sample.cpu), max(w.peak.memory, sample.memory)
	wall := now.Sub(w.start)
	// Java, for one, goes on writing after a write has failed.
	info, err := w.stdout.Stat()
	switch {
	case err == nil && w.limits.Output > 0 && info.Mode().IsRegular() && info.Size() > largestFile(w.limits.Output):
		w.exceeded = OutputLimit
	case sample.processes > MaxProcesses:
		w.exceeded = ProcessLimit
	case w.limits.Wall > 0 && wall > w.limits.Wall && (now.Sub(w.progress) > stall || wall > WallGrace*w.limits.Wall):
		w.exceeded = WallLimit
	default:
		w.exceeded = w.limits.exceededBy(w.peak)
	}
	return w.exceeded != NoLimit
}

// finish joins the samples to the system's final figures. A program may pass a limit and end
// between two samples, so those figures are judged too.
func (w *watch) finish(result *Result) {
	result.Wall = time.Since(w.start)
	result.CPU = max(result.CPU, w.peak.cpu)
	result.Memory = max(result.Memory, w.peak.memory)
	final := w.limits.exceededBy(usage{cpu: result.CPU, memory: result.Memory})
	result.Exceeded = cmp.Or(w.exceeded, result.Exceeded, final)
}

func (l Limits) exceededBy(used usage) Limit {
	switch {
	case l.Memory > 0 && used.memory > l.Memory:
		return MemoryLimit
	case l.CPU > 0 && used.cpu > l.CPU:
		return CPULimit
	}
	return NoLimit
}
