package main

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker in a release archive.
var release string

// version is the release, or else what the Go tool recorded of the module.
func version() string {
	recorded := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = info.Main.Version
	}
	return cmp.Or(release, recorded, "(devel)")
}
