package scratch

import (
	"os"
	"strings"
	"unicode"

	"golang.org/x/sys/windows"
)

// legibleToTools gives a folder whose name is ASCII, if there is one. GCC and Java pass paths
// through the code page, which may not have the characters of the user's name.
func legibleToTools(dir string) string {
	for _, name := range []string{dir, shortName(dir), os.Getenv("ProgramData")} {
		if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
			return name
		}
	}
	return dir
}

// shortName gives a path in its 8.3 form, which a disk need not have, or "".
func shortName(path string) string {
	long, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return ""
	}
	var short [windows.MAX_PATH]uint16
	if size, err := windows.GetShortPathName(long, &short[0], windows.MAX_PATH); err != nil || size >= windows.MAX_PATH {
		return ""
	}
	return windows.UTF16ToString(short[:])
}

func createUnnamed(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
