package formula

import (
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

// Whatever can be read must be set, with a glyph for each character.
func TestTypstSetsEveryFormula(t *testing.T) {
	testenv.Need(t, "typst")
	texts := []string{`\begin{array}{|l|r|c|} \hline a \\ b & c & d & e \\ \hline \end{array}`, `\text{"] #x \textbackslash}`, `\left. x \right.`, `\begin{aligned} a \end{aligned}`}
	for _, c := range readable {
		texts = append(texts, c.tex)
	}
	for _, token := range slices.Sorted(maps.Keys(symbols)) {
		if texts = append(texts, "a "+token+" b"); symbols[token].Class == Relation {
			texts = append(texts, `a \not`+token+" b")
		}
	}
	for _, commands := range []map[string]string{marksOver, marksUnder} {
		for command := range commands {
			texts = append(texts, command+"{xy}_1^2")
		}
	}
	for command := range fonts {
		texts = append(texts, command+"{Ax+1}")
	}
	for colour := range colours {
		texts = append(texts, `\textcolor{`+colour+"}{x}")
	}
	var document strings.Builder
	document.WriteString("#set document(date: datetime(year: 2000, month: 1, day: 1))\n")
	for _, tex := range texts {
		f, fault := Parse(tex)
		if fault != nil {
			t.Fatalf("%s: %v", tex, fault)
		}
		document.WriteString("#" + f.Typst(false) + " #" + f.Typst(true) + " // " + strings.ReplaceAll(tex, "\n", " ") + "\n")
	}
	main := filepath.Join(testenv.Folder(t, map[string]string{"main.typ": document.String()}), "main.typ")
	if said, err := exec.Command("typst", "compile", "--pdf-standard", "a-2b", main).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, said)
	}
}

func TestTypstKeepsTheStructure(t *testing.T) {
	shorten := strings.NewReplacer("math.", "", `[#symbol("`, "", `")]`, "", `[#"`, "", `"]`, "", "[]; ", "")
	for tex, want := range map[string]string{
		`\frac{a}{12}`:     "frac({a}, {12})",
		`\sqrt[n]{x}`:      "root({n}, {x})",
		`x_i^2`:            "attach(scripts(x), b: i, t: 2)",
		`\sum_i`:           "attach(limits(∑, inline: false), b: i, t: none)",
		`\left( x \right.`: "lr({(; {x}; box()})",
	} {
		f, _ := Parse(tex)
		if got := shorten.Replace(f.Typst(false)); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", tex, got, want)
		}
	}
}
