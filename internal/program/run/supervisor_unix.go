//go:build unix

package run

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/setter/setter/internal/support/scratch"
)

// supervisorFlag looks like a flag so that a program that forgot ServeIfSupervisor refuses it,
// and does not start its own work again.
const supervisorFlag = "-run-as-supervisor"

// ServeIfSupervisor must be the first call of any main or TestMain that runs programs. In a
// process that was started as a supervisor it never returns; in any other it does nothing.
func ServeIfSupervisor() {
	if len(os.Args) != 4 || os.Args[1] != supervisorFlag {
		return
	}
	// No other goroutine may have the main thread, since a run confines and ends its thread.
	runtime.LockOSThread()
	root, confined := os.Args[2], os.Args[3] == "true"
	s := &supervisor{host: newHost(confined), quit: make(chan os.Signal, 1)}
	setLimit(unix.RLIMIT_CORE, 0)
	_ = unix.Getrlimit(unix.RLIMIT_STACK, &s.stack) // It fails only for an unknown resource.
	signal.Notify(s.quit, unix.SIGINT, unix.SIGTERM, unix.SIGHUP)
	go s.listen()
	<-s.quit
	s.kill()
	s.busy.Lock()
	_ = scratch.RemoveTree(root) // Our parent may be dead, and there is nobody to tell.
	syscall.Exit(0)
}

// supervisor serves the requests that arrive on its standard input, one at a time.
type supervisor struct {
	host  *host
	stack unix.Rlimit
	quit  chan os.Signal
	// busy is held from the arrival of a request until the last of its processes is gone.
	busy sync.Mutex

	mu sync.Mutex
	// pid is the running program. killed asks for its end, even before it has started.
	pid    int
	killed bool
}

func (s *supervisor) listen() {
	for {
		r, err := receiveRequest(0)
		switch {
		case err != nil:
			s.quit <- unix.SIGHUP
			return
		case len(r.Args) == 0:
			s.kill()
		default:
			s.busy.Lock()
			s.mu.Lock()
			s.killed = false
			s.mu.Unlock()
			go s.serve(r)
		}
	}
}

func (s *supervisor) serve(r request) {
	// Tracing and confinement belong to a thread, and this one ends with the goroutine.
	runtime.LockOSThread()
	result, err := s.run(r)
	for _, file := range r.files {
		err = errors.Join(err, file.Close())
	}
	s.busy.Unlock()
	_ = sendReport(0, result, err) // If our parent is gone, listen finds out.
}

func (s *supervisor) run(r request) (Result, error) {
	var result Result
	if r.observed {
		if err := sendListener(0, observeThread()); err != nil {
			return Result{}, err
		}
	}
	// A program inherits these two. The stack cannot be set once it has started.
	if r.Limits.Stack == 0 {
		setLimit(unix.RLIMIT_STACK, s.stack.Cur)
	} else if granted := setLimit(unix.RLIMIT_STACK, uint64(r.Limits.Stack)); granted < uint64(r.Limits.Stack) {
		result.Stack = int64(granted)
	}
	if r.Limits.Output == 0 {
		setLimit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	} else {
		setLimit(unix.RLIMIT_FSIZE, uint64(r.Limits.Output)+1)
	}

	var err error
	if result.Confined, err = s.host.confineThread(r.scratch, r.Readable); err != nil {
		return Result{}, fmt.Errorf("cannot confine it: %w", err)
	}
	w := newWatch(r.Limits, r.files[1])
	pid, err := s.start(r)
	if err != nil {
		return Result{}, err
	}
	s.running(pid)
	stopWatching := s.watch(w, pid)
	status, err := s.host.wait(pid, &result)
	stopWatching()
	s.kill()
	s.running(0)
	if r.observed {
		// Once our parent is dead, this thread can open no file, and so could find no stray.
		var elsewhere sync.WaitGroup
		elsewhere.Go(func() { s.host.killStrays(&result) })
		elsewhere.Wait()
	} else {
		s.host.killStrays(&result)
	}

	result.setStatus(status)
	w.finish(&result)
	return result, err
}

func (r *Result) setStatus(status unix.WaitStatus) {
	if r.Exit = status.ExitStatus(); status.Signaled() {
		r.Crash = fmt.Sprintf("%s (%v)", unix.SignalName(status.Signal()), status.Signal())
		if status.Signal() == unix.SIGXFSZ {
			r.Exceeded = OutputLimit
		}
	}
}

func (s *supervisor) start(r request) (int, error) {
	attributes := &syscall.ProcAttr{Dir: r.Dir, Env: r.Env, Files: []uintptr{r.files[0].Fd(), r.files[1].Fd(), r.files[2].Fd()}}
	for delay := time.Millisecond; ; delay *= 2 {
		pid, err := s.host.start(r.Args, attributes)
		// Our parent may have forked while it was writing the executable, and not yet have exec'd.
		if !errors.Is(err, unix.ETXTBSY) || delay > time.Second {
			return pid, err
		}
		time.Sleep(delay)
	}
}

// watch samples the program until the function that it returns is called. The first sample is
// a timer and no goroutine, because most runs end before it.
func (s *supervisor) watch(w *watch, pid int) (stop func()) {
	ended, finished := make(chan struct{}), make(chan struct{})
	first := time.AfterFunc(tick, func() {
		defer close(finished)
		for {
			if w.over(s.host.measure(pid)) {
				s.kill()
			}
			select {
			case <-ended:
				return
			case <-time.After(tick):
			}
		}
	})
	return func() {
		if close(ended); !first.Stop() {
			<-finished
		}
	}
}

func (s *supervisor) running(pid int) {
	s.mu.Lock()
	s.pid = pid
	killed := s.killed
	s.mu.Unlock()
	if killed {
		s.kill()
	}
}

func (s *supervisor) kill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.killed = true; s.pid != 0 {
		// The program may have left its group, and either may be gone already.
		_ = unix.Kill(-s.pid, unix.SIGKILL)
		_ = unix.Kill(s.pid, unix.SIGKILL)
	}
}

// setLimit moves a soft limit as near to want as it may go, and gives what it now is.
func setLimit(resource int, want uint64) uint64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return 0
	}
	next := unix.Rlimit{Cur: min(want, limit.Max), Max: limit.Max}
	if next != limit && unix.Setrlimit(resource, &next) != nil {
		return limit.Cur
	}
	return next.Cur
}

// waitFor is wait4, carried on after a signal.
func waitFor(pid, options int) (found int, status unix.WaitStatus, used unix.Rusage, err error) {
	for {
		if found, err = unix.Wait4(pid, &status, options, &used); !errors.Is(err, unix.EINTR) {
			return found, status, used, err
		}
	}
}

func cpuTime(used unix.Rusage) time.Duration {
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
