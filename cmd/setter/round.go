package main

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// roundDir is the folder of a contest's output: out/CONTEST.
func (inv *invocation) roundDir(round *contest.Round) string {
	return filepath.Join(inv.String("out"), round.Name)
}

// eachSuite builds a contest's problems in turn. Unlike eachProblem it stops at a broken one, since the result is of them all.
func (inv *invocation) eachSuite(round *contest.Round, do func(*suite.Suite) error) error {
	// A mistake in the last spec should not wait for the work on the first.
	specs := make([]*spec.Spec, len(round.Entries))
	for i, entry := range round.Entries {
		var err error
		if specs[i], err = inv.load(entry); err != nil {
			return err
		}
	}
	for _, s := range specs {
		inv.spec = s
		tests, err := inv.build(s, suite.Options{})
		if err != nil {
			return err
		}
		err = do(tests)
		if release(tests); err != nil {
			return err
		}
	}
	inv.spec = round.File
	return nil
}

func (inv *invocation) newBooklet(round *contest.Round) *statement.Booklet {
	booklet := &statement.Booklet{Language: cmp.Or(inv.String("lang"), round.Language)}
	if !round.Single {
		booklet.Contest = round.Contest
	}
	return booklet
}

// reportBooklet leaves out the warning of a formula that cannot be read, since the PDF fails with the same words.
func (inv *invocation) reportBooklet(booklet *statement.Booklet) {
	inv.report(slices.DeleteFunc(slices.Clone(booklet.Findings), func(d diag.Diagnostic) bool { return d.Code == "unreadable-formula" })...)
}
