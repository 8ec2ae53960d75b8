package array

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testenv"
)

// probes counts the keys that a chained table passes, with half a chain for a key that is there.
func probes(g growth, keys []int64) (count int) {
	seen, chains, buckets := map[int64]bool{}, map[uint64]int{}, g[0]
	for _, key := range keys {
		chain := chains[uint64(key)%buckets]
		if seen[key] {
			count += chain / 2
			continue
		}
		count += chain
		seen[key] = true
		chains[uint64(key)%buckets]++
		if uint64(len(seen)) > buckets {
			buckets, chains = g.buckets(buckets), map[uint64]int{}
			for key := range seen {
				chains[uint64(key)%buckets]++
			}
		}
	}
	return count
}

func TestAntiHashCollidesInEveryVersion(t *testing.T) {
	for _, c := range []struct {
		lo, hi   int64
		distinct bool
		victims  []int
		least    int
	}{
		{1, 1e9, false, []int{12}, 5e8},
		{1, 1e9, false, []int{7}, 5e8},
		{1, 1e9, false, []int{9}, 5e8},
		{-1e9, 1e9, true, []int{12}, 2e8},
		{-1e9, 10, false, []int{12}, 5e8},
		{1, 1e6, false, []int{12}, 3e7},
		{1, 1e18, false, []int{12, 9}, 1e9},
	} {
		keys := make([]int64, 1e5)
		if err := AntiHash(random.New(1), keys, c.lo, c.hi, c.distinct, c.victims[0]); err != nil {
			t.Fatal(err)
		}
		for _, gcc := range c.victims {
			if got := probes(growthOf(gcc), keys); got < c.least {
				t.Errorf("%+v: %d probes in version %d", c, got, gcc)
			}
		}
	}
}

func TestAntiHashSlowsTheRealTable(t *testing.T) {
	testenv.Slow(t, "compiles a program")
	testenv.Need(t, "g++")
	program := filepath.Join(t.TempDir(), "probes.exe")
	if out, err := exec.Command("g++", "-std=c++11", "-O1", "-o", program, "testdata/probes.cpp").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	measure := func(keys []int64) (gcc, count int) {
		run := exec.Command(program)
		run.Stdin = strings.NewReader(strings.Trim(fmt.Sprint(keys), "[]"))
		out, err := run.Output()
		if _, scanErr := fmt.Sscan(string(out), &gcc, &count); err != nil || scanErr != nil {
			t.Fatal(err, scanErr)
		}
		return gcc, count
	}
	r, keys := random.New(1), make([]int64, 10000)
	r.Fill(keys, 1, 1e9)
	gcc, usual := measure(keys)
	if gcc == 0 {
		t.Skip("g++ does not use libstdc++ here")
	}
	for _, distinct := range []bool{false, true} {
		if err := AntiHash(r, keys, -1e9, 1e9, distinct, gcc); err != nil {
			t.Fatal(err)
		}
		_, killed := measure(keys)
		t.Logf("GCC %d, distinct %v: %d probes, against %d", gcc, distinct, killed, usual)
		if killed < 2000*usual {
			t.Error("the table is not 2,000 times slower")
		}
	}
}
