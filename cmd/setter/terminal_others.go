//go:build !windows

package main

import "os"

const endOfInput = "Ctrl-D"

// enableEscapes reports whether the terminal obeys escape sequences.
func enableEscapes(*os.File) bool { return os.Getenv("TERM") != "dumb" }
