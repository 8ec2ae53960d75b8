// Package shell gives tests an sh on Windows, so that their little programs are the same everywhere.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// RunTests is m.Run. On Windows it first puts a copy of the test's executable on the PATH as sh, and in that copy it is the shell.
func RunTests(m interface{ Run() int }) int {
	if runtime.GOOS != "windows" {
		return m.Run()
	}
	if filepath.Base(os.Args[0]) == "sh.exe" || os.Args[0] == "sh" {
		Main()
	}
	dir, err := os.MkdirTemp("", "shell-")
	must(err)
	defer func() { must(os.RemoveAll(dir)) }()
	self, err := os.Executable()
	must(err)
	program, err := os.ReadFile(self)
	must(errors.Join(err, os.WriteFile(filepath.Join(dir, "sh.exe"), program, 0o700)))
	must(os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH")))
	return m.Run()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Main takes "FILE ARG..." or "-c TEXT NAME ARG...", and exits.
func Main() {
	err := interpret(os.Args[1:])
	status, isStatus := errors.AsType[interp.ExitStatus](err)
	if err != nil && !isStatus {
		fmt.Fprintln(os.Stderr, err)
		status = 2
	}
	os.Exit(int(status))
}

func interpret(args []string) error {
	var text string
	if args[0] == "-c" {
		text, args = args[1], append(args[2:], "sh")[:max(len(args)-2, 1)]
	} else if content, err := os.ReadFile(args[0]); err == nil {
		text = string(content)
	} else {
		return err
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(text), args[0])
	if err != nil {
		return err
	}
	runner, err := interp.New(interp.StdIO(os.Stdin, os.Stdout, os.Stderr), interp.Params(append([]string{"--"}, args[1:]...)...), interp.ExecHandlers(utilities))
	if err != nil {
		return err
	}
	return runner.Run(context.Background(), script)
}

// utilities stands in for what the scripts use and Windows lacks: sleep, date +%s and cat.
func utilities(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		streams := interp.HandlerCtx(ctx)
		switch {
		case args[0] == "sleep":
			wait, err := time.ParseDuration(args[1] + "s")
			time.Sleep(wait)
			return err
		case args[0] == "date":
			_, err := fmt.Fprintln(streams.Stdout, time.Now().Unix())
			return err
		case args[0] == "cat" && len(args) == 1:
			_, err := io.Copy(streams.Stdout, streams.Stdin)
			return err
		case args[0] == "cat":
			text, err := os.ReadFile(args[1])
			_, _ = streams.Stdout.Write(text)
			return err
		}
		return next(ctx, args)
	}
}
