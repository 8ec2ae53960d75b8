package reader_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/textfile"

	"github.com/setter/setter/internal/dev/testenv"
)

func isFormatting(d diag.Diagnostic) bool { return textfile.IsFormatting(d.Code) }

// summary is what must not depend on how an input was cut into windows. A board is only
// measured while no other fault is known, and how many faults come before a cap does depend.
func summary(result *reader.Result) []string {
	var list, aboutBoard []string
	for _, d := range result.Findings {
		switch {
		case d.Code == "too-many-findings":
			return nil
		case strings.Contains(d.Message, "want distance") || strings.Contains(d.Message, "want regions"):
			aboutBoard = []string{"board"}
		case !isFormatting(d) || result.Valid():
			list = append(list, d.Code+" "+d.String())
		}
	}
	if len(list) == 0 {
		list = aboutBoard
	}
	slices.Sort(list)
	return append(list, fmt.Sprint(result.Valid(), result.Satisfies, result.Sizes))
}

// agree checks that the quick path, the careful one, streaming and the notation's own
// evaluator all say the same of an input.
func agree(t *testing.T, s *spec.Spec, input []byte, sip int) *reader.Result {
	t.Helper()
	options := reader.Options{MaxFindings: 200}
	for _, subtask := range s.Subtasks {
		options.Groups = append(options.Groups, subtask.Rules)
	}
	kept := options
	kept.Keep = true
	whole := reader.Bytes(s.Format, input, kept)
	for name, other := range map[string]*reader.Result{
		"streamed": reader.Bytes(s.Format, input, options),
		"sipped":   reader.InSips(s.Format, input, options, sip, false),
		"careful":  reader.InSips(s.Format, input, options, sip, true),
		"kept":     reader.InSips(s.Format, input, kept, sip, false),
	} {
		got, want := summary(other), summary(whole)
		if other.Valid() != whole.Valid() || got != nil && want != nil && !slices.Equal(got, want) {
			t.Fatalf("%s: %q in sips of %d:\n%s: %q\nwhole: %q", s.Name, diag.Shorten(string(input), 400), sip, name, got, want)
		}
	}
	if whole.Data == nil {
		return whole
	}
	sound := !slices.ContainsFunc(whole.Findings, func(d diag.Diagnostic) bool { return !isFormatting(d) })
	if breach := whole.Data.Check(s.Format.Rules); sound != (breach == nil) {
		t.Fatalf("%s: %q: found %v, but the notation finds %v", s.Name, diag.Shorten(string(input), 400), whole.Findings, breach)
	}
	for g, rules := range options.Groups {
		if sound && whole.Satisfies[g] != (whole.Data.Check(rules) == nil) {
			t.Fatalf("%s: %q: wrong about subtask %d", s.Name, input, g)
		}
	}
	return whole
}

func clean(f *notation.Format, input []byte) ([]byte, *reader.Result) {
	var cleaned bytes.Buffer
	result := reader.Bytes(f, input, reader.Options{Cleaned: &cleaned, Lenient: true, Keep: true})
	return cleaned.Bytes(), result
}

// checkCleaning checks that cleaning leaves no formatting fault, has nothing more to do the
// second time, and changes neither a value nor the verdict.
func checkCleaning(t *testing.T, f *notation.Format, input []byte) {
	t.Helper()
	once, before := clean(f, input)
	twice, after := clean(f, once)
	// Without the spaces round them, stray bytes such as these may pass for a mark or an encoding.
	if !before.Valid() && bytes.ContainsAny(once, "\x00\x1a\ufeff") || bytes.HasPrefix(once, []byte("\xff\xfe")) || bytes.HasPrefix(once, []byte("\xfe\xff")) {
		return
	}
	switch {
	case !bytes.Equal(once, twice) || slices.ContainsFunc(after.Findings, isFormatting):
		t.Fatalf("%q became %q and then %q: %v", input, once, twice, after.Findings)
	case before.Valid() != after.Valid():
		t.Fatalf("%q has %v, but cleaned to %q it has %v", input, before.Findings, once, after.Findings)
	case before.Valid() && !reflect.DeepEqual(before.Data.Bytes(), after.Data.Bytes()):
		t.Fatalf("%q became %q, which has other values", input, once)
	case !slices.ContainsFunc(before.Findings, isFormatting) && !bytes.Equal(once, input):
		t.Fatalf("%q became %q with no fault named", input, once)
	}
}

func TestAllPathsAgreeOnDamagedInputs(t *testing.T) {
	for k, format := range testspec.MadeFormats(t) {
		r, valid := random.New(uint64(k)), format.Valid
		for range 400 {
			input := testspec.Damage(r, random.Pick(r, valid))
			if r.Chance(0.3) {
				input = testspec.Damage(r, input)
			}
			if agree(t, format.Spec, []byte(input), 1+r.Int(40)).Valid() {
				valid = append(valid, input)
			}
			checkCleaning(t, format.Format, []byte(input))
		}
	}
}

func TestAllPathsAgreeOnLargeInputs(t *testing.T) {
	for k, w := range workloads {
		s, page := testspec.Spec(t, w.input, w.constraints, "name: "+w.name), &sheet{Source: random.New(uint64(k))}
		w.write(page, 20000)
		if result := agree(t, s, page.text, 5000); !result.Valid() {
			t.Fatal(w.name, result.Findings)
		}
		for i := 0; i < 8 && !testenv.Quick(); i++ {
			agree(t, s, []byte(testspec.Damage(page.Source, string(page.text))), 100+page.Int(3000))
		}
	}
}

// A format's valid cases, strung together, make the totals run and the rows be renumbered.
func TestAllPathsAgreeOnManyCases(t *testing.T) {
	for k, format := range testspec.MadeFormats(t) {
		if !strings.HasPrefix(format.Input.Text, "T\n") {
			continue
		}
		r := random.New(uint64(k))
		for range 60 {
			cases, body := 0, ""
			for cases < 40 {
				count, rest, _ := strings.Cut(random.Pick(r, format.Valid), "\n")
				cases, body = cases+int(count[0]-'0'), body+rest
			}
			input := fmt.Sprint(cases, "\n", body)
			if result := agree(t, format.Spec, []byte(input), 1+r.Int(200)); !result.Valid() {
				t.Fatal(format.Name, result.Findings)
			}
			agree(t, format.Spec, []byte(testspec.Damage(r, input)), 1+r.Int(200))
		}
	}
}

func FuzzInput(f *testing.F) {
	formats := testspec.MadeFormats(f)
	for k, format := range formats {
		for _, input := range format.Valid {
			f.Add(uint8(k), uint8(7), []byte(input))
			f.Add(uint8(k), uint8(1), []byte("\xef\xbb\xbf"+strings.ReplaceAll(input, "\n", " \r\n")+"\x1a"))
		}
	}
	f.Fuzz(func(t *testing.T, format, sip uint8, input []byte) {
		s := formats[int(format)%len(formats)].Spec
		agree(t, s, input, 1+int(sip))
		checkCleaning(t, s.Format, input)
	})
}

// FuzzNotation parses any two blocks, and reads an input by whatever they describe.
func FuzzNotation(f *testing.F) {
	for _, format := range testspec.MadeFormats(f) {
		if format.Board == nil {
			f.Add(format.Input.Text, format.Constraints.Text, []byte(format.Valid[0]))
		}
	}
	f.Fuzz(func(t *testing.T, lines, constraints string, input []byte) {
		format, err := notation.Parse(notation.Source{Input: diag.Snippet{Text: lines}, Constraints: diag.Snippet{Text: constraints}})
		if err != nil {
			if diag.From(err).Blame != diag.Request {
				t.Fatalf("the spec is not blamed for %v", err)
			}
			return
		}
		agree(t, &spec.Spec{Name: lines + constraints, Format: format}, input, 5)
	})
}

func TestOneReaderServesManyGoroutines(t *testing.T) {
	format := testspec.MadeFormats(t)[0]
	shared := reader.New(format.Format)
	var all sync.WaitGroup
	for seed := range uint64(4) {
		all.Go(func() {
			r := random.New(seed)
			for range 100 {
				input, options := []byte(testspec.Damage(r, format.Valid[0])), reader.Options{Keep: r.Chance(0.5)}
				if got, want := shared.Bytes(input, options), reader.Bytes(format.Format, input, options); !reflect.DeepEqual(got.Findings, want.Findings) {
					t.Errorf("%q: got %v, want %v", input, got.Findings, want.Findings)
				}
			}
		})
	}
	all.Wait()
}
