package main

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

const (
	consoleKey = "console"
	// many is the most arguments of a command that takes any number.
	many = -1
	// maxJobs is far above any machine, and keeps a slip of the finger from using all memory.
	maxJobs = 4096
)

// invocation is one run of a command: its flags, its console and its workers.
type invocation struct {
	*cli.Context
	*console
	ctx   context.Context
	args  []string
	pool  *pool.Pool
	store *cache.Cache
}

// action makes a command's Action. The command takes from least to most arguments.
func action(least, most int, do func(inv *invocation) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		con, _ := c.App.Metadata[consoleKey].(*console)
		con.json, con.werror = c.Bool("json"), c.Bool("werror")
		args := expandWildcards(c.Command.ArgsUsage, c.Args().Slice())
		switch jobs := c.Int("jobs"); {
		case len(args) < least:
			missing := strings.Fields(c.Command.ArgsUsage + strings.Repeat(" ARGUMENT", least))[len(args)]
			return usageError(c, "%s is missing", strings.TrimSuffix(missing, "..."))
		case most != many && len(args) > most:
			return usageError(c, "unexpected argument %q", args[most])
		case c.IsSet("jobs") && (jobs < 1 || jobs > maxJobs):
			return usageError(c, "--jobs %d, want 1 to %d", jobs, maxJobs)
		case c.IsSet("out") && c.String("out") == "":
			return usageError(c, "--out needs a folder")
		}
		inv := &invocation{Context: c, console: con, ctx: c.Context, args: args, pool: pool.New(c.Int("jobs"))}
		if !c.Bool("no-cache") {
			var err error
			if inv.store, err = cache.Default(); err != nil {
				return err
			}
		}
		interval, err := beatInterval()
		if err != nil {
			return err
		}
		if interval > 0 && !con.stderr.live {
			con.beat = startHeartbeat(con.stderr.Writer, c.Command.Name, interval)
			defer con.beat.stop()
		}
		return do(inv)
	}
}

// usageError blames the command line, and shows the command's form.
func usageError(c *cli.Context, format string, args ...any) error {
	return diag.Fail(diag.Request, "usage", diag.Pos{}, format, args...).
		Hint("the form is: %s; see --help", strings.TrimSpace(c.Command.HelpName+" "+c.Command.ArgsUsage))
}

// keyboard is standard input on a terminal. A read there cannot be cancelled, so until the
// input has ended, Ctrl-C ends the program at once.
type keyboard struct {
	file *os.File
	stop func() bool
}

func (k keyboard) Read(p []byte) (int, error) {
	n, err := k.file.Read(p)
	if err != nil {
		k.stop()
	}
	return n, err
}

func (k keyboard) Close() error {
	k.stop()
	return nil
}

// openInput opens the file that the first of the paths names, or standard input if that is "-"
// or absent, and gives its name for messages.
func (inv *invocation) openInput(paths ...string) (r io.ReadCloser, name string, err error) {
	if len(paths) == 0 || paths[0] == "-" {
		if isTerminal(os.Stdin) {
			inv.notef("reading the input from the keyboard; end it with %s", endOfInput)
			return keyboard{os.Stdin, context.AfterFunc(inv.ctx, func() { os.Exit(exitInterrupted) })}, "<stdin>", nil
		}
		return io.NopCloser(os.Stdin), "<stdin>", nil
	}
	name = paths[0]
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, name, diag.Fail(diag.Request, "cannot-read", diag.Pos{File: name}, "this is a folder, want one input file")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, name, diag.CannotRead(diag.Pos{File: name}, err)
	}
	return file, name, nil
}
