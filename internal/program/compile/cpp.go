package compile

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/pool"
)

// paysAfter is how many compilations with the same flags it takes to lose, without a
// precompiled library, the time that precompiling it costs. Waiting that long is never more
// than twice as slow as the best choice in hindsight.
const paysAfter = 3

const libraryHeader = "library.h"

// library keeps precompiled copies of bits/stdc++.h, one for each compiler and set of flags.
type library struct {
	mu       sync.Mutex
	uses     map[cache.Key]int
	building map[cache.Key]bool
	headers  pool.Lazy[cache.Key, string]
}

// buildCPP compiles C++. If the setter chose no standard, and the complaint is one that another
// standard would not make, it tries that one and names it.
func (c *Compiler) buildCPP(ctx context.Context, r *buildPlan, dir string, line []string) (complaint, standard string, err error) {
	extra, err := c.libraryFlags(ctx, r)
	if err != nil {
		return "", "", err
	}
	complaint, err = c.runCompiler(ctx, r, dir, slices.Concat(line, extra))
	if slices.Contains(extra, "-include") && (strings.Contains(complaint, "PCH") || strings.Contains(complaint, ".gch") || strings.Contains(complaint, "internal compiler error")) {
		complaint, err = c.runCompiler(ctx, r, dir, line) // The cached copy is damaged.
	}
	complaint = regexp.MustCompile(`from \S*\b`+regexp.QuoteMeta(libraryHeader)+`:1\b`).ReplaceAllLiteralString(complaint, "from <bits/stdc++.h>")
	chosen := slices.ContainsFunc(line, func(word string) bool { return strings.HasPrefix(word, "-std=") && word != language.DefaultStandard })
	if complaint == "" || err != nil || chosen || r.source.contest != nil || slices.Contains(r.language.Flags, language.DefaultStandard) {
		return complaint, "", err
	}
	switch {
	case regexp.MustCompile(`(?i)c\+\+20|c\+\+2a|concept|ranges|views|'(contains|starts_with|ends_with|ssize|span|popcount|bit_\w+|countr_\w+|countl_\w+|erase_if|numbers|midpoint)'|<=>`).MatchString(complaint):
		standard = "gnu++20"
	case regexp.MustCompile(`reference to '\w+' is ambiguous|call of overloaded '(size|data|empty|gcd|lcm|clamp)\(|C\+\+17 does not allow|must be invocable as const`).MatchString(complaint):
		standard = "gnu++14"
	default:
		return complaint, "", nil
	}
	if slices.Contains(extra, "-include") {
		extra = nil
	}
	if again, err := c.runCompiler(ctx, r, dir, slices.Concat(line, extra, []string{"-std=" + standard})); err != nil || again == "" {
		return "", standard, err
	}
	return complaint, "", nil
}

// libraryFlags gives the flags that supply bits/stdc++.h: precompiled for GCC once that pays,
// and a stand-in for Clang, which may have none.
func (c *Compiler) libraryFlags(ctx context.Context, r *buildPlan) ([]string, error) {
	if r.usesClang() {
		dir, err := c.library.headers.Get(ctx, cache.Key{}, c.writeStandIn)
		return []string{"-idirafter", dir}, err
	}
	// Flags that name files, such as a second source, could change what the library means.
	at := slices.Index(r.compile, "-o")
	if r.compiler == nil || !strings.Contains(r.compiler.identity, "Free Software Foundation") || !startsWithLibrary(r.source.Text) ||
		len(r.outside)+len(r.others) > 0 || at < 0 || at+2 > len(r.compile) {
		return nil, nil
	}
	line := slices.DeleteFunc(slices.Delete(slices.Clone(r.compile), at, at+2), func(word string) bool {
		return word == "{source}" || strings.HasPrefix(word, "-Wl,") || strings.HasPrefix(word, "-l")
	})
	key := cache.Sum(slices.Concat([]string{"library", r.compiler.identity}, line)...)
	if !c.worthPrecompiling(key, r.source.contest != nil) {
		return nil, nil
	}
	header, err := c.library.headers.Get(ctx, key, func() (string, error) { return c.precompile(ctx, key, line) })
	c.library.mu.Lock()
	delete(c.library.building, key)
	c.library.mu.Unlock()
	if header == "" {
		return nil, err
	}
	// The library alone fills GCC's usual heap, so that it would start by collecting garbage.
	return []string{"-include", header, "--param=ggc-min-heapsize=524288", "-pipe"}, nil
}

// worthPrecompiling counts a use of the library, across runs of the tool. It says no while
// another goroutine is precompiling, since compiling without is quicker than waiting. Where many
// sources are to come, it does not wait for the count.
func (c *Compiler) worthPrecompiling(key cache.Key, manyToCome bool) bool {
	if _, ok := c.cache.Path(key); ok {
		return true
	}
	l := &c.library
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.uses == nil {
		l.uses, l.building = map[cache.Key]int{}, map[cache.Key]bool{}
	}
	tally := cache.Sum("uses", key.String())
	earlier, _ := c.cache.Get(tally)
	l.uses[key] = max(l.uses[key], len(earlier)) + 1
	if manyToCome {
		l.uses[key] = max(l.uses[key], paysAfter+1)
	}
	if l.uses[key] <= paysAfter {
		c.cache.Put(tally, make([]byte, l.uses[key]))
		return false
	}
	if l.building[key] {
		return false
	}
	if l.uses[key] == paysAfter+1 {
		l.building[key] = true
	}
	return true
}

// precompile gives a header that includes the library, with the compiled form beside it, or ""
// if that cannot be had. Should the compiled form vanish, the compiler reads the header.
func (c *Compiler) precompile(ctx context.Context, key cache.Key, line []string) (string, error) {
	dir, err := c.runner.Folder()
	if err != nil {
		return "", err
	}
	header := filepath.Join(dir, libraryHeader)
	if err := os.WriteFile(header, []byte("#include <bits/stdc++.h>\n"), 0o600); err != nil {
		return "", err
	}
	if cached, ok := c.cache.Path(key); ok {
		if os.Link(cached, header+".gch") != nil && os.Symlink(cached, header+".gch") != nil {
			return "", nil
		}
		return header, nil
	}
	complaint, err := c.invoke(ctx, dir, append(line, "-x", "c++-header", libraryHeader, "-o", libraryHeader+".gch"), nil)
	if err != nil || complaint != "" {
		return "", ctx.Err()
	}
	if c.cache != nil {
		if compiled, err := os.ReadFile(header + ".gch"); err == nil {
			c.cache.Put(key, compiled)
		}
	}
	return header, nil
}

func (c *Compiler) writeStandIn() (string, error) {
	dir, err := c.runner.Folder()
	if err != nil {
		return "", err
	}
	var text []byte
	for name := range strings.FieldsSeq(`algorithm array bit bitset cassert cctype cfloat chrono cinttypes climits cmath complex cstdint
		cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator limits list map memory
		numbers numeric optional queue random ranges regex set span sstream stack string string_view tuple type_traits
		unordered_map unordered_set utility valarray variant vector`) {
		text = append(text, "#if __has_include(<"+name+">)\n#include <"+name+">\n#endif\n"...)
	}
	return dir, WriteFiles(dir, []File{{"bits/stdc++.h", text}})
}
