package run

import (
	"errors"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// systemPaths are what any program may read. They leave out /usr/src, /opt and the like, where
// a contest may be kept.
var systemPaths = [...]string{
	"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/proc", "/nix/store", "/gnu/store",
	"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share",
	"/usr/local/bin", "/usr/local/lib", "/usr/local/lib64",
	"/sys/devices/system/cpu", "/sys/fs/cgroup", "/sys/kernel/mm", "/dev/zero", "/dev/random", "/dev/urandom",
}

const (
	readFile   = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	readFolder = readFile | unix.LANDLOCK_ACCESS_FS_READ_DIR
	devices    = unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK
)

// The instructions of a seccomp filter, and the fields that it loads.
const (
	load, jumpIfEqual, answer = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	numberField, archField    = 0, 4
)

// sandbox confines programs with Landlock. It calls the kernel itself, because libraries
// confine a whole process for good, and a supervisor needs new rules for each run.
type sandbox struct {
	// handled is what this kernel can deny; it is empty without Landlock.
	handled unix.LandlockRulesetAttr
	system  []unix.LandlockPathBeneathAttr
}

func newSandbox() *sandbox {
	denySystemCalls()
	version, s := landlockVersion(), &sandbox{}
	if version == 0 {
		return s
	}
	s.handled.Handled_access_fs = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1
	if version >= 2 {
		s.handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= 3 {
		s.handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= 4 {
		s.handled.Handled_access_net = unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP
	}
	if version >= 6 {
		s.handled.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	s.system = readRules(systemPaths[:])
	if null, err := openRule("/dev/null", unix.LANDLOCK_ACCESS_FS_READ_FILE|unix.LANDLOCK_ACCESS_FS_WRITE_FILE); err == nil {
		s.system = append(s.system, null)
	}
	return s
}

// enter confines the calling thread and whatever it starts, and reports whether it could.
func (s *sandbox) enter(scratch string, readable []string) (bool, error) {
	if s.handled.Handled_access_fs == 0 {
		return false, nil
	}
	writable, err := openRule(scratch, s.handled.Handled_access_fs&^devices)
	if err != nil {
		return false, err
	}
	own := append(readRules(readable), writable)
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&s.handled)), unsafe.Sizeof(s.handled), 0)
	if errno == 0 {
		err = errors.Join(addRules(ruleset, s.system), addRules(ruleset, own), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
		_, _, errno = unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0)
		err = errors.Join(err, unix.Close(int(ruleset)))
	}
	for _, rule := range own {
		err = errors.Join(err, unix.Close(int(rule.Parent_fd)))
	}
	if errno != 0 {
		return false, errno
	}
	return err == nil, err
}

func openRule(path string, access uint64) (unix.LandlockPathBeneathAttr, error) {
	descriptor, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	return unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(descriptor)}, err
}

// readRules opens those of the paths that exist.
func readRules(paths []string) []unix.LandlockPathBeneathAttr {
	var rules []unix.LandlockPathBeneathAttr
	for _, path := range paths {
		rule, err := openRule(path, readFolder)
		if err != nil {
			continue
		}
		var info unix.Stat_t
		if unix.Fstat(int(rule.Parent_fd), &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFDIR {
			rule.Allowed_access = readFile
		}
		rules = append(rules, rule)
	}
	return rules
}

func addRules(ruleset uintptr, rules []unix.LandlockPathBeneathAttr) error {
	for i := range rules {
		if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rules[i])), 0, 0, 0); errno != 0 {
			return errno
		}
	}
	return nil
}

// denySystemCalls closes what Landlock leaves open, for the supervisor and all that it starts:
// sockets of every kind, and changes of a file's mode or owner. Where the kernel or the
// architecture has no filter, Landlock's rule for TCP is what remains.
func denySystemCalls() {
	denied := []uint32{unix.SYS_SOCKET, unix.SYS_IO_URING_SETUP, unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT}
	var architecture uint32
	switch runtime.GOARCH {
	case "amd64":
		const chmod, chown, lchown = 90, 92, 94
		architecture, denied = unix.AUDIT_ARCH_X86_64, append(denied, chmod, chown, lchown)
	case "arm64":
		architecture = unix.AUDIT_ARCH_AARCH64
	default:
		return
	}
	const x32 = 1 << 30
	// A call of another architecture has other numbers, so all of those are refused.
	filter := []unix.SockFilter{
		{Code: load, K: archField},
		{Code: jumpIfEqual, K: architecture, Jf: uint8(len(denied) + 3)},
		{Code: load, K: numberField},
		{Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: x32, Jt: uint8(len(denied) + 1)},
	}
	for i, call := range denied {
		filter = append(filter, unix.SockFilter{Code: jumpIfEqual, K: call, Jt: uint8(len(denied) - i)})
	}
	filter = append(filter, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW}, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)})
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == nil {
		// Without SPEC_ALLOW, older kernels slow a filtered program down.
		_, _, _ = unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
			unix.SECCOMP_FILTER_FLAG_TSYNC|unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	}
}
