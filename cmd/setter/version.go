package main

import (
	"cmp"
	"runtime/debug"
)

// releaseName is set by the linker in a release archive.
var releaseName string

// version is the release, or else what the Go tool recorded of the module.
func version() string {
	recorded := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = info.Main.Version
	}
	return cmp.Or(releaseName, recorded, "(devel)")
}
