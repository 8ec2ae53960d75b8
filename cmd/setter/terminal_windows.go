package main

import (
	"os"

	"golang.org/x/sys/windows"
)

const endOfInput = "Ctrl-Z and Enter"

// enableEscapes asks the console to obey escape sequences, which old consoles refuse.
func enableEscapes(f *os.File) bool {
	var mode uint32
	handle := windows.Handle(f.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
