package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/tests/suite"
)

// A line that wraps, or a page that scrolls, could not be overwritten.
func TestLiveMatrixFitsTheScreen(t *testing.T) {
	var entrants []scoreboard.Entrant
	for i := range 30 {
		entrants = append(entrants, scoreboard.Entrant{Path: strings.Repeat("解答/", i) + strconv.Itoa(i) + ".cpp"})
	}
	for _, width := range []int{20, 31, 80, 200} {
		m := &liveMatrix{con: &console{stderr: &stream{width: width, height: 12}}, grid: newVerdictGrid(entrants, slices.Repeat([]*suite.Test{{Number: 10}}, 95)), update: func(int, int) {}}
		m.set(25, 94, jury.TLE)
		page := m.page()
		if len(page) >= 12 || page[len(page)-1] != "1 of 2850" || width > 20 && !strings.Contains(strings.Join(page, ""), "T") {
			t.Errorf("width %d: got the page\n%s", width, strings.Join(page, "\n"))
		}
		for _, line := range page {
			if uniseg.StringWidth(line) >= width {
				t.Errorf("width %d: %q wraps", width, line)
			}
		}
	}
}
