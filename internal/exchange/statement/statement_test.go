package statement

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/specs"
)

const sum = `title: A <b> & $5_x
files: sum
constants: {MAX: 2e5}
input: a b
constraints: 1 <= a, b <= MAX
`

func filled(t *testing.T, text string, options Options) (*Document, error) {
	t.Helper()
	st, err := In(load(t, map[string]string{"spec.yaml": sum, "statement.md": text, "my fig.png": "PNG"}), "")
	if err != nil {
		t.Fatal(err)
	}
	return st.Fill(options)
}

func TestPlaceholders(t *testing.T) {
	samples := []Sample{{"1 2\n", "3\n"}, {"```\n", ""}}
	for _, c := range []struct {
		text  string
		style SampleStyle
		want  string
	}{
		{"Up to {{ MAX }}, or $2^{{MAX}}$, in {{time}}.", Apart, `Up to $2 \times 10^5$, or $2^{2 \times 10^5}$, in 1 s.`},
		{"`{{input}}` $\\frac{{a}}{b}$ \\{{input}}\n\n    {{input}} <b>", Apart, "`{{input}}` $\\frac{{a}}{b}$ \\{{input}}\n\n    {{input}} <b>"},
		{"vector<int>, a < b, $a<b$ <!-- the answer\n\nis 42 -->", Apart, "vector&lt;int>, a < b, $a<b$ "},
		{"{{title}}", Apart, `A &lt;b> \& \$5\_x`},
		{"Limits: {{constraints}} End.", Apart, "Limits: \n\n- $1 \\le a, b \\le 2 \\times 10^5$\n- All values are integers.\n\n End."},
		{"Task.\n\n## Subtasks\n{{subtasks}}\n\nSamples\n-------\n\n{{samples}}\n\n## Notes\nNone.", Apart, "Task.\n\n## Notes\n\nNone."},
		{"{{sample 2}}", Tagged, "````input2\n```\n````\n\n```output2\n```"},
		{"Task.", Labelled, "Task.\n\n## Samples\n\n**Sample input 1**\n\n```\n1 2\n```\n\n**Sample output 1**\n\n```\n3\n```\n\n" +
			"**Sample input 2**\n\n````\n```\n````\n\n**Sample output 2**\n\n```\n```"},
		{"![a](my%20fig.png)", Apart, "![a](file://picture1-en.png)"},
	} {
		d, err := filled(t, c.text, Options{Samples: samples, Style: c.style})
		if err != nil {
			t.Fatal(err)
		}
		if got := d.Markdown("file://"); got != c.want+"\n" {
			t.Errorf("%q is filled as\n%q\nwant\n%q", c.text, got, c.want+"\n")
		}
	}
}

func TestMistakesHaveAPlace(t *testing.T) {
	for text, want := range map[string]string{
		"Task.\n\n地毯 {{constraint}}": `statement.md:3:4: unknown placeholder {{constraint}} (did you mean "constraints"`,
		"{{sample 1}}":               "statement.md:1:1: there is no sample 1",
		"\n![a](gone.png)":           "statement.md:2:6: ",
		"![a](spec.yaml)":            "spec.yaml is not a picture",
	} {
		if _, err := filled(t, text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestFilesAreNamedOnlyWhereTheJudgeHasThem(t *testing.T) {
	for _, streams := range []bool{false, true} {
		if d, _ := filled(t, "{{input}}", Options{Streams: streams}); strings.Contains(d.body, "`sum.in`") == streams {
			t.Errorf("with Streams %t the text is %q", streams, d.body)
		}
	}
}

func TestLanguagesAndEncodings(t *testing.T) {
	const gbk = "# \xb5\xd8\xcc\xba\r\n\r\n{{input}}\r\n" // 地毯
	s := load(t, map[string]string{"spec.yaml": sum, "statement.md": gbk, "statement.de.md": "x", "statement.fr.md": " \n", "Statement_en.md": "\ufeff# Sum\r\nx"})
	list, err := Load(s)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, st := range list {
		d, _ := st.Fill(Options{})
		got = append(got, d.Language+" "+d.Title)
		if d.Language == Chinese && !strings.Contains(d.body, "从文件 `sum.in` 读入") {
			t.Errorf("the Chinese statement reads %q", d.body)
		}
	}
	if want := []string{"zh 地毯", "en Sum", "de A <b> & $5_x"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := Load(load(t, map[string]string{"spec.yaml": sum, "statement.md": "x", "statement.en.md": "y"})); err == nil {
		t.Error("two English statements are accepted")
	}
}

func TestRendering(t *testing.T) {
	for _, c := range []struct{ text, html, tex string }{
		{`<script>alert(1)</script> 50% a_b #1 ~ \\input{x} &amp;lt;`, `<p>&lt;script&gt;alert(1)&lt;/script&gt; 50% a_b #1 ~ \input{x} &amp;lt;</p>`,
			`\textless{}script\textgreater{}alert(1)\textless{}/script\textgreater{} 50\% a\_b \#1 \textasciitilde{} \textbackslash{}input\{x\} \&lt;`},
		{"It costs $5, or $10.", "<p>It costs $5, or $10.</p>", `It costs \$5, or \$10.`},
		{`$a_i*b_i*c ≤ 10^{-6}$`, "<math><msub><mi>a</mi><mi>i</mi></msub><mo>∗</mo><msub><mi>b</mi>", `$a_i*b_i*c \le 10^{-6}$`},
		{`$\frac{n+1}{2} \lt 5%$`, "<mfrac><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac><mo>&lt;</mo>", `$\frac{n+1}{2} < 5\%$`},
		{`$\unknown{<b>}$`, `<p>$\unknown{&lt;b&gt;}$</p>`, `$\unknown{<b>}$`},
		{"$$\na\n- b\n$$", `<math display="block"><mi>a</mi><mo>−</mo><mi>b</mi></math>`, `\[ a - b \]`},
		{"3. a\n4. b", `<ol start="3">`, "\\item[3.] a\n\\item[4.] b"},
		{"- - - - - a", "<li>a</li>", `\item \textbullet\ a`},
		{"`` `a' ``", "<code>`a'</code>", `\texttt{\textasciigrave{}a\textquotesingle{}}`},
		{"    " + strings.Repeat("123 ", 17) + "4", "123 4", `123 }}\\` + "\n" + `\mbox{$\hookrightarrow$\texttt{4}}`},
		{"[a](my%20fig.png)", `<a href="data:image/png;base64,UE5H" download="picture1-en.png">a</a>`, `a (\texttt{picture1-en.png})`},
		{"```\n\\end{verbatim}\n  --x\n```", "<pre><code>\\end{verbatim}\n  --x\n</code></pre>", `\mbox{\texttt{\textbackslash{}end\{verbatim\}}}\\` + "\n" + `\mbox{\texttt{~~-{}-x}}`},
		{"- [x] **a**  \n  [b", "<li>[x] <strong>a</strong><br>", `\item {}[x] \textbf{a}\\`},
		{"|a|b|\n|-|-:|\n|`\\|`|2|", "<code>|</code>", `\begin{tabular}{|l|r|}`},
		{"![a \"b\"](my%20fig.png) [x](javascript:y)", `<img src="data:image/png;base64,UE5H" alt="a &#34;b&#34;"> <a href="">x</a>`, `{picture1-en.png}`},
	} {
		d, err := filled(t, c.text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := d.html(d.body); !strings.Contains(got, c.html) {
			t.Errorf("%q in HTML is\n%s\nwant\n%s", c.text, got, c.html)
		}
		if got := d.tex(d.body); !strings.Contains(got, c.tex) {
			t.Errorf("%q in TeX is\n%s\nwant\n%s", c.text, got, c.tex)
		}
	}
	d, _ := filled(t, "x", Options{})
	if !strings.Contains(d.HTMLPage(), "<title>A &lt;b&gt; &amp; $5_x</title>") || !strings.HasPrefix(d.TeX(), `\problemname{A \textless{}b\textgreater{} \& \$5\_x}`) {
		t.Errorf("the title is not kept as text:\n%s\n%s", d.HTMLPage(), d.TeX())
	}
}

func TestParts(t *testing.T) {
	d, _ := filled(t, "Task.\n## Story\nOnce.\n## 【输入格式】\nIn.\n### More\nYes.\n## Output:\nOut.\n## Notes\nHint.", Options{})
	want := Parts{"<p>Task.</p>\n<h2>Story</h2>\n<p>Once.</p>\n", "<p>In.</p>\n<h3>More</h3>\n<p>Yes.</p>\n", "<p>Out.</p>\n", "<h2>Notes</h2>\n<p>Hint.</p>\n"}
	if got := d.Parts(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDialogues(t *testing.T) {
	const text = "```interaction\n< 10\n> ! 7\n```\n"
	d, _ := filled(t, text, Options{Samples: make([]Sample, 1), Style: Apart})
	if d.body != "\n" || !slices.Equal(d.Interactions, []string{"<10\n>! 7\n"}) {
		t.Errorf("apart, the text is %q and the dialogues are %q", d.body, d.Interactions)
	}
	if d, _ = filled(t, text, Options{}); !strings.HasSuffix(d.body, "| `10` | |\n| | `! 7` |\n") {
		t.Errorf("the text is %q", d.body)
	}
}

func TestAnyTextRendersWithoutTags(t *testing.T) {
	s := load(t, map[string]string{"spec.yaml": sum})
	pieces := []string{"$", "$$", "\n", "\n\n", "`", "```", "\\", "{", "}", "^", "_", " ", "\t", "> ", "- ", "# ", "---", "|", "<x>", "<!--", "-->", "{{input}}", `\frac`, `\text`, `\(`, `\)`, "\n|-|-|\n", "[", "](my%20fig.png)", "a", "é", "1"}
	rapid.Check(t, func(t *rapid.T) {
		st := &Statement{Language: English, spec: s, text: strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "text"), "")}
		d, err := st.Fill(Options{})
		if err != nil {
			return // it has an unknown placeholder
		}
		if all := d.HTMLPage() + d.Parts().Description; strings.Contains(all, "<x>") || d.TeXPage() == "" || d.WithBracketedFormulas().body == "" {
			t.Fatalf("the page is %s", all)
		}
	})
}

func TestShippedProblemsHaveStatements(t *testing.T) {
	for _, name := range specs.Names() {
		s, err := spec.LoadFS(specs.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := fs.Stat(s.FS, "statement.md"); err != nil {
			t.Error(name, err)
		}
		list, err := Load(s)
		if err != nil {
			t.Fatal(err)
		}
		for _, st := range list {
			if d, err := st.Fill(Options{}); err != nil || len(d.Findings) > 0 || strings.ContainsAny(d.html(d.body), `$\`) {
				t.Errorf("%s is not typeset: %v", st.Path, err)
			}
		}
	}
}
