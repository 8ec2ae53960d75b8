package cppvalidator_test

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/input/cppvalidator"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
)

func emit(t *testing.T, f *notation.Format, options cppvalidator.Options) string {
	t.Helper()
	code, err := cppvalidator.Emit(f, options)
	if err != nil {
		t.Fatal(err)
	}
	return string(code)
}

func compile(t *testing.T, code string, flags ...string) string {
	t.Helper()
	testenv.Need(t, "g++")
	dir := testenv.Folder(t, map[string]string{"validator.cpp": code})
	program := filepath.Join(dir, "validator.exe")
	flags = append(flags, "-std=c++14", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fmax-errors=3", "-o", program, filepath.Join(dir, "validator.cpp"))
	if out, err := exec.Command("g++", flags...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, diag.Shorten(string(out), 6000))
	}
	return program
}

// compileAll joins validators into one program, whose first argument picks one, so that
// the standard library is compiled once.
func compileAll(t *testing.T, codes []string) string {
	t.Helper()
	testenv.Slow(t, "compiles a lot of C++")
	var all, table strings.Builder
	names := regexp.MustCompile(`(?m)\bnamespace validator\b|^int main\b`)
	for k, code := range codes {
		all.WriteString(names.ReplaceAllString(code, fmt.Sprintf("${0}_%d", k)))
		fmt.Fprintf(&table, "main_%d, ", k)
	}
	fmt.Fprintf(&all, "int (*mains[])(int, char **) = {%s};\nint main(int n, char **args) { return mains[std::atoi(args[1])](n, args); }\n", &table)
	return compile(t, all.String())
}

func run(t *testing.T, program, input string, args ...string) (code int, message string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func expect(t *testing.T, valid bool, program, input string, args ...string) {
	t.Helper()
	if code, message := run(t, program, input, args...); valid && code != 0 || !valid && code != 3 {
		t.Errorf("%v: %q: exit %d (%s), but valid = %v", args, input, code, message, valid)
	}
}

func TestAgreesWithRealValidators(t *testing.T) {
	t.Parallel()
	formats := testspec.RealFormats(t)
	var codes []string
	for _, format := range formats {
		codes = append(codes, emit(t, format.Format, cppvalidator.Options{Name: format.Name}))
	}
	program := compileAll(t, codes)
	for k, format := range formats {
		for _, c := range format.Cases {
			expect(t, c.Valid, program, c.Input, fmt.Sprint(k), format.Name)
		}
	}
}

func TestAgreesWithReaderOnDamagedInputs(t *testing.T) {
	t.Parallel()
	formats := testspec.MadeFormats(t)
	var codes []string
	for _, format := range formats {
		options := cppvalidator.Options{Name: "*/ \n#error ??/ \\", Board: format.Board}
		for _, subtask := range format.Subtasks {
			options.Groups = append(options.Groups, cppvalidator.Group{Name: subtask.Name, Rules: subtask.Rules})
		}
		codes = append(codes, emit(t, format.Format, options))
	}
	const rounds = 250
	program := compileAll(t, codes)
	for k, format := range formats {
		var groups [][]*notation.Rule
		for _, subtask := range format.Subtasks {
			groups = append(groups, subtask.Rules)
		}
		ours, r, valid := reader.New(format.Format, groups...), random.New(uint64(k)), format.Valid
		for range rounds {
			// Inputs that stay valid are damaged further, so that the walk leaves the samples.
			input := testspec.Damage(r, valid[r.Int(len(valid))])
			want := ours.Bytes([]byte(input), reader.Options{})
			if expect(t, want.Valid(), program, input, fmt.Sprint(k), format.Name); !want.Valid() {
				continue
			}
			valid = append(valid, input)
			for g, subtask := range format.Subtasks {
				expect(t, want.Satisfies[g], program, input, fmt.Sprint(k), "--group", subtask.Name)
			}
		}
		if kept := len(valid) - len(format.Valid); kept < rounds/20 || kept > rounds*19/20 {
			t.Errorf("%s: %d of %d damaged inputs were valid, which tests only one verdict", format.Name, kept, rounds)
		}
	}
}

func TestADecimalIsComparedWithZero(t *testing.T) {
	t.Parallel()
	program := compile(t, emit(t, testspec.Spec(t, "x", "decimals(x) = 1; 0 < x < 1", "").Format, cppvalidator.Options{}))
	expect(t, true, program, "0.1\n")
	expect(t, false, program, "0.0\n")
}

// The index that does not exist comes first, so the rules do not apply and the division by zero does not count.
func TestTheFirstFailureDecides(t *testing.T) {
	t.Parallel()
	f := testspec.Spec(t, "a[2]", "0 <= a <= 9; a[i-1] != 18 / a; a[i-1] + 18 / a > 2; min(a[i-1], 9 % a) < 9", "").Format
	program := compile(t, emit(t, f, cppvalidator.Options{}))
	for input, valid := range map[string]bool{"0 3\n": true, "3 0\n": false} {
		if got := reader.Bytes(f, []byte(input), reader.Options{}); got.Valid() != valid {
			t.Errorf("%q: the reader finds %v, but valid = %v", input, got.Findings, valid)
		}
		expect(t, valid, program, input)
	}
}

func TestKattisProtocolGroupsAndMessages(t *testing.T) {
	t.Parallel()
	s := testspec.Spec(t, "m n; repeat n: x y", "1 <= m, n <= 100; 1 <= x, y <= m; distinct(x, y)", "subtasks:\n- {name: one, score: 100, where: n = 1}\n")
	groups := []cppvalidator.Group{{Name: "samples"}, {Name: "one", Rules: s.Subtasks[0].Rules}}
	program := compile(t, emit(t, s.Format, cppvalidator.Options{Name: "cells", Kattis: true, Groups: groups}), "-O2")
	for _, c := range []struct {
		input, args string
		code        int
		message     string
	}{
		{"3 2\n1 1\n2 3\n", "", 42, ""},
		{"3 2\n1 1\n2 3\n", "--testset tests --group samples", 42, ""},
		{"3 1\n1 1\n", "--group one", 42, ""},
		{"3 2\n1 1\n2 3\n", "--group=one", 43, "FAIL n = 2, want n = 1\n"},
		{"3 1\n1 1\n", "--group two", 43, "FAIL there is no group \"two\"\n"},
		{"3 2\n1 1\n2 4\n", "", 43, "FAIL line 3: y = 4, m = 3, want 1 <= x, y <= m\n"},
		{"3 2\n1 1\n1 1\n", "", 43, "FAIL want distinct(x, y)\n"},
		{"3 1\r\n1 1\r\n", "", 43, "FAIL line 1: n = \"1\\r\" is not a well-formed number\n"},
		{"3 2\n1 1\n", "", 43, "FAIL line 3: want x, found the end of the file\n"},
	} {
		if code, message := run(t, program, c.input, strings.Fields(c.args)...); code != c.code || message != c.message {
			t.Errorf("%q %s: got %d %q, want %d %q", c.input, c.args, code, message, c.code, c.message)
		}
	}
}

// The helper of a row is defined once for Int and once for Exact.
func TestGCD(t *testing.T) {
	t.Parallel()
	f := testspec.Spec(t, "gcd a b B; k", "0 <= gcd <= 2^63; -2^63 <= a, b <= 99; |B| <= 10^50; -1 <= k <= 9; "+
		"gcd(a, b) = gcd; gcd(B, a, 0) = gcd; gcd(2^k, 3) < 2", "").Format
	program := compile(t, emit(t, f, cppvalidator.Options{}))
	large := strings.Repeat("0", 45)
	for input, valid := range map[string]bool{
		"6 12 -18 6\n0\n": true, "3 12 -18 3\n0\n": false, "0 0 0 0\n3\n": true, "7 0 -7 -7\n3\n": true,
		"4 12 8 -1" + large + "\n1\n": true, "4 12 8 3" + large + "\n1\n": false, "1 2 3 5\n-1\n": false,
		"9223372036854775808 -9223372036854775808 0 0\n0\n": true,
	} {
		if got := reader.Bytes(f, []byte(input), reader.Options{}); got.Valid() != valid {
			t.Errorf("%q: the reader finds %v, but valid = %v", input, got.Findings, valid)
		}
		expect(t, valid, program, input)
	}
}

func TestRefusesWhatItCannotCheck(t *testing.T) {
	for _, s := range []struct{ input, constraints, more, want string }{
		{"p", "2 <= p <= 10^50; prime(p)", "", "cannot check prime(p)"},
		{"repeat 2: S", "S in [.#]; len(S) = 2; regions = 1", "board: {cells: S, wall: '#'}\n", "cannot check regions = 1"},
	} {
		_, err := cppvalidator.Emit(testspec.Spec(t, s.input, s.constraints, s.more).Format, cppvalidator.Options{})
		if err == nil || diag.From(err).Blame != diag.Request || !strings.Contains(err.Error(), s.want) {
			t.Errorf("got %v, want a refusal that says %q", err, s.want)
		}
	}
}
