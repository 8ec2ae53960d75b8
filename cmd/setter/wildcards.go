package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// expandWildcards does what a Windows shell does not, for each argument that is to be read and names no file.
// The usage is the command's, such as "SPEC [PATH...]".
func expandWildcards(usage string, args []string) []string {
	kinds := strings.Fields(usage)
	var expanded []string
	for i, arg := range args {
		matches := []string{arg}
		if isRead := len(kinds) > 0 && kinds[min(i, len(kinds)-1)] != "DIR"; isRead && isPattern(arg) {
			// Folders such as "[NOIP2017] chess" are commoner than classes of characters.
			for _, pattern := range []string{arg, strings.ReplaceAll(arg, "[", "[[]")} {
				if found := visibleMatches(pattern); len(found) > 0 {
					matches = found
				}
			}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

func isPattern(arg string) bool {
	if !strings.ContainsAny(arg, "*?[") {
		return false
	}
	_, err := os.Lstat(arg)
	return err != nil
}

// visibleMatches leaves out hidden files, as a shell does, unless the pattern asks for them.
func visibleMatches(pattern string) []string {
	hiddenParts := func(path string) int { return strings.Count("/"+filepath.ToSlash(filepath.Clean(path)), "/.") }
	matches, _ := filepath.Glob(filepath.Clean(pattern)) // What is no pattern is reported as a file that is missing.
	return slices.DeleteFunc(matches, func(match string) bool { return hiddenParts(match) > hiddenParts(pattern) })
}
