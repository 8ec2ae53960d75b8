package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ServeIfSupervisor does nothing on Windows, where a job object does a supervisor's work.
func ServeIfSupervisor() {}

// launcher starts each program in a job of its own. The system kills a job's processes when
// its handle is closed, and so when we end, however we end.
type launcher struct {
	resume, memoryInfo *windows.LazyProc
}

func newLauncher(string, bool) (*launcher, error) {
	l := &launcher{
		resume:     windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess"),
		memoryInfo: windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo"),
	}
	return l, errors.Join(l.resume.Find(), l.memoryInfo.Find())
}

func (*launcher) close() error { return nil }

func streamFile(dir string) (*os.File, error) { return os.CreateTemp(dir, "stream") }

func (l *launcher) execute(ctx context.Context, command Command, _ string, streams [3]*os.File) (result Result, err error) {
	job, err := newJob()
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, windows.CloseHandle(job)) }()

	// It starts suspended, so that it has no children before it is in the job.
	process, err := os.StartProcess(command.Args[0], command.Args, &os.ProcAttr{
		Dir: command.Dir, Env: command.Env, Files: streams[:],
		Sys: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP},
	})
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", command.Name, err)
	}
	followed := process.WithHandle(func(handle uintptr) {
		result, err = l.follow(ctx, job, windows.Handle(handle), newWatch(command.Limits, streams[1]))
	})
	if err = errors.Join(err, followed); err != nil {
		_ = process.Kill() // It may never have entered the job.
	}
	return result, errors.Join(err, process.Release())
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// The second flag keeps a crash from opening a dialogue box.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

func (l *launcher) follow(ctx context.Context, job, process windows.Handle, w *watch) (Result, error) {
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return Result{}, err
	}
	if status, _, _ := l.resume.Call(uintptr(process)); status != 0 {
		return Result{}, windows.NTStatus(status)
	}
	members := members{l.memoryInfo, map[uint32]windows.Handle{}}
	defer members.close()
	for {
		event, err := windows.WaitForSingleObject(process, uint32(tick/time.Millisecond))
		if err != nil {
			return Result{}, err
		}
		if event == windows.WAIT_OBJECT_0 {
			break
		}
		if w.over(members.measure(job)) || ctx.Err() != nil {
			if err := windows.TerminateJobObject(job, 1); err != nil {
				return Result{}, err
			}
		}
	}
	var code uint32
	used := members.measure(job)
	result := Result{CPU: used.cpu, Memory: max(used.memory, int64(members.counters(process).peakWorkingSet))}
	err := errors.Join(windows.GetExitCodeProcess(process, &code), windows.TerminateJobObject(job, 1))
	// Descendants keep the box's files locked until they are really gone.
	for deadline := time.Now().Add(time.Second); used.processes > 0 && time.Now().Before(deadline); used = members.measure(job) {
		time.Sleep(time.Millisecond)
	}
	result.Exit, result.Crash = windowsEnding(code)
	w.finish(&result)
	return result, err
}

// windowsEnding tells an exit code from the status of an exception.
func windowsEnding(code uint32) (exit int, crash string) {
	name, known := map[uint32]string{
		0xC0000005: "access violation", 0xC000001D: "illegal instruction", 0xC0000094: "division by zero", 0xC00000FD: "stack overflow",
		0xC0000135: "a DLL is missing", 0xC0000139: "a DLL is of the wrong version", 0xC0000374: "heap corruption", 0x80000003: "breakpoint",
		0xC0000409: "abort", 0x40000015: "abort",
	}[code]
	switch {
	case known:
		crash = fmt.Sprintf("exception 0x%X (%s)", code, name)
	case code>>28 == 0xC:
		crash = fmt.Sprintf("exception 0x%X", code)
	}
	return int(int32(code)), crash
}
