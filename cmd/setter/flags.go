package main

import (
	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/problem/spec"
)

func outFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Aliases: []string{"o"}, Value: "out", Usage: "write under `DIR`"}
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print the result as JSON", DisableDefaultText: true}
}

func jobsFlag() cli.Flag {
	return &cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Usage: "do `N` things at once", DefaultText: "one for each processor"}
}

func noCacheFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-cache", Usage: "neither read nor fill the cache", DisableDefaultText: true}
}

func shardFlag() cli.Flag {
	return &cli.StringFlag{Name: "shard", Usage: "take only part `K/N` of the problems, with K from 1"}
}

func testsFlag() cli.Flag {
	return &cli.StringFlag{Name: "tests", Usage: "use the folder, archive or package at `PATH`, not the spec's own tests"}
}

func lockedFlag() cli.Flag {
	return &cli.BoolFlag{Name: "locked", Usage: "fail if the tests differ from the lock file", DisableDefaultText: true}
}

func languageFlag() cli.Flag {
	return &cli.StringFlag{Name: "lang", Usage: "take the statement in language `CODE`, such as en or zh", DefaultText: "the contest's, or that of statement.md"}
}

// buildFlags are the flags of a command that builds tests, after its own.
func buildFlags(own ...cli.Flag) []cli.Flag {
	return append(own, lockedFlag(), outFlag(), jobsFlag(), noCacheFlag(), jsonFlag(), shardFlag())
}

// withCommonFlags adds what every command takes. Where --jobs and --no-cache have nothing
// to change they are accepted unlisted, so that a script can pass them to any command.
func withCommonFlags(flags []cli.Flag) []cli.Flag {
	loader := spec.DefaultLoader()
	for _, flag := range []cli.Flag{
		&cli.BoolFlag{Name: "werror", Usage: "exit with 1 if there is a warning", DisableDefaultText: true},
		&cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Hidden: true},
		&cli.BoolFlag{Name: "no-cache", Hidden: true},
		&cli.IntFlag{Name: "max-spec-bytes", Value: loader.MaxBytes, Hidden: true},
		&cli.IntFlag{Name: "max-spec-depth", Value: loader.MaxDepth, Hidden: true},
		&cli.IntFlag{Name: "max-spec-values", Value: loader.MaxValues, Hidden: true},
	} {
		if findFlag(flags, flag.Names()[0]) == nil {
			flags = append(flags, flag)
		}
	}
	return flags
}
