package contest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/specs"
)

const minimal = "input: n\nconstraints: 1 <= n <= 5\n"

func names(entries []Entry) []string {
	var list []string
	for _, e := range entries {
		list = append(list, e.Name)
	}
	return list
}

func TestFind(t *testing.T) {
	t.Chdir(testenv.Folder(t, map[string]string{
		"round/a/spec.yaml": minimal, "round/a/inner/spec.yaml": minimal, "round/b.yml": minimal + "name: bee\n",
		"round/day2/c/spec.yaml": "input: [broken", "round/contest.yaml": "title: Round\n", "round/.git/x/spec.yaml": minimal,
		"round/notes.md": "input: n", "maze/spec.yaml": minimal + "name: local\n", "chess/empty.txt": "", "twin/A.yaml": minimal,
	}))
	_ = os.Symlink("..", "round/day2/loop") // where links cannot be made there is no loop to test
	for args, want := range map[string]string{
		"round":               "[a bee c] true",
		"round round/a":       "[a bee c] true",
		"round/day2/c":        "[c] false",
		"twin":                "[A] true",
		"maze":                "[local] false",
		"chess":               "[chess] false",
		"carpet none round/a": "[carpet none a] true",
	} {
		entries, several, err := Find(spec.DefaultLoader(), strings.Fields(args))
		if got := fmt.Sprint(names(entries), several); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", args, got, err, want)
		}
	}
	if _, _, err := Find(spec.DefaultLoader(), []string{"round", "twin"}); err == nil || !strings.Contains(err.Error(), `name "A" is also that of`) {
		t.Errorf("two problems of one name: %v", err)
	}
	for arg, want := range map[string]string{"round": "holds 3 problems", "carpt": `did you mean "carpet"`, "twin/A": `A.yaml"`, "round/a/none": "no such file"} {
		if _, err := FindOne(spec.DefaultLoader(), arg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", arg, err, want)
		}
	}
}

func TestShardsSplitStably(t *testing.T) {
	var all []Entry
	for i := range 1000 {
		all = append(all, Entry{Name: fmt.Sprintf("p%03d", i)})
	}
	var together []string
	for k := 1; k <= 8; k++ {
		part := names(Shard{k, 8}.Take(all))
		fewer := names(Shard{k, 8}.Take(all[100:]))
		if len(part) < 90 || len(part) > 160 || !slices.Equal(fewer, part[len(part)-len(fewer):]) {
			t.Errorf("shard %d has %d problems, or they move when others go", k, len(part))
		}
		together = append(together, part...)
	}
	if slices.Sort(together); !slices.Equal(together, names(all)) {
		t.Error("the shards do not hold each problem once")
	}
	for _, text := range []string{"0/4", "5/4", "1", "1/0", "a/b", "-1/-1", "1/2/3"} {
		if _, err := ParseShard(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestEveryTemplateStartsAProblemNamedAfterItsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, template := range specs.Names() {
		dir := "my-" + template
		if _, err := Start(dir, template); err != nil {
			t.Fatal(err)
		}
		s, err := spec.Load(dir)
		if err != nil || s.Name != dir || s.Warnings != nil {
			t.Fatalf("%s: %v, %v", template, s, err)
		}
		for _, solution := range s.Solutions {
			if !s.Exists(solution.Path) && !s.NamesOutputs(solution.Path) {
				t.Errorf("%s lacks %s", template, solution.Path)
			}
		}
		if _, err := Start(dir, template); err == nil {
			t.Errorf("%s was overwritten", dir)
		}
	}
}
