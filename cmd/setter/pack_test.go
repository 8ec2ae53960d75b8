package main

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setter/setter/internal/exchange/pack"

	"github.com/setter/setter/internal/dev/testenv"
)

func TestBoardsPackForEveryJudgeWithOnlyGo(t *testing.T) {
	testenv.Slow(t, "writes forty packages")
	dir := t.TempDir()
	run := func(line string) {
		cmd := commandIn(dir, strings.Fields(line)...)
		cmd.Env = []string{"PATH="}
		mustRun(t, cmd)
	}
	run("setter pack chess carpet maze --judge all --no-cache --jobs 4")
	for _, name := range []string{"chess", "carpet", "maze"} {
		files := visible(t, filepath.Join(dir, "out", name))
		for _, judge := range pack.Names() {
			if files[judge+"/"+name+".zip"] == "" {
				t.Errorf("%s has no zip for %s", name, judge)
			}
		}
	}
	run("setter pack carpet --judge all --no-cache --jobs 1 --out again")
	if !maps.Equal(visible(t, filepath.Join(dir, "out", "carpet")), visible(t, filepath.Join(dir, "again", "carpet"))) {
		t.Error("the packages depend on the number of workers")
	}
}
