package main

import (
	"fmt"
	"runtime"
	"strconv"
	"sync"
)

// rankRows time rank against a script that does the least that a ranking needs. That takes minutes, so each side runs once.
func rankRows() []row {
	var (
		once   sync.Once
		script cost
	)
	plain := func(b *bench) cost {
		once.Do(func() {
			b.class("class", 100)
			b.once(b.setter("build", "round/run.yaml"))
			script = b.once(job{args: []string{"sh", "rank.sh", strconv.Itoa(runtime.NumCPU())}})
		})
		return script
	}
	rank := func(b *bench, class string) job {
		return b.setter("rank", "round", class, "--csv", "rank.csv", "--html", "rank.html")
	}
	return []row{
		{"rank", "Rank 100 contestants whose solutions include `bits/stdc++.h`, with only the tests cached", 0.5, "× a script", 0, func(b *bench) result {
			base := plain(b)
			b.once(b.setter("build", "round/run.yaml").after("cache")) // The script is given its tests too.
			return result{b.once(rank(b, "class")), base, 1}
		}},
		{"rank-again", "Rank them again, with nothing changed", 0.05, "× a script", 0, func(b *bench) result {
			base := plain(b)
			again, _ := b.inTurn(b.rounds, side{rank(b, "class")}, nil)
			return result{again, base, 1}
		}},
		{"grow-rank", "Rank 1,000 contestants again, against 100", linear, tenfold, 0, func(b *bench) result {
			b.class("class", 100)
			b.class("school", 1000)
			return b.growth(side{rank(b, "school")}, side{rank(b, "class")})
		}},
	}
}

// class writes a contest of one problem with 20 tests, and contestants whose sources come in a hundred forms.
func (b *bench) class(folder string, count int) {
	b.write("round/run.yaml", "input: |\n  n\n  a[n]\nconstraints: |\n  1 <= n <= 1e4\n  1 <= a <= 1e9\nreference: ../median.cpp\ntests: [{count: 20}]\n")
	for i := range count {
		b.write(fmt.Sprintf("%s/p%d/run.cpp", folder, i), fmt.Sprintf("%s\nint contestant = %d;\n", b.read("median.cpp"), i%100))
	}
}
