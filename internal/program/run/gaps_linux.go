package run

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Gaps says what a confined program can still do on this system, given some paths that it should not read.
func Gaps(private ...string) (gaps []string) {
	const scopesSignals = 6
	version := landlockVersion()
	if version == 0 {
		return []string{"read and change any of your files, since this kernel has no Landlock"}
	}
	for _, path := range private {
		whole, _ := filepath.Abs(path) // It fails only if the working folder is gone.
		if target, err := filepath.EvalSymlinks(whole); err == nil && Under(target, systemPaths[:]...) {
			gaps = append(gaps, "read "+path+", which is in a system folder")
		}
	}
	if version < scopesSignals {
		gaps = append(gaps, "stop your other programs with a signal, since this kernel is older than 6.12")
	}
	return gaps
}

// landlockVersion is 0 without Landlock.
func landlockVersion() uintptr {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return version
}
