// Setter turns one YAML spec into a validated, solved and packaged test set, and checks
// test sets that other people made.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// exitInterrupted is what shells expect of a program stopped by Ctrl-C.
const exitInterrupted = 130

// commands gives every command, in the order in which a setter meets them.
func commands() []*cli.Command {
	return []*cli.Command{
		newCommand(), genCommand(), explainCommand(), shapesCommand(), showCommand(), solveCommand(),
		buildCommand(), validateCommand(), judgeCommand(), strengthenCommand(), hackCommand(), auditCommand(), reportCommand(),
		statementCommand(), handoutCommand(), packCommand(), importCommand(), rankCommand(),
		doctorCommand(), cacheCommand(), schemaCommand(), completionCommand(), completeWordCommand(),
	}
}

func main() {
	run.ServeIfSupervisor()
	// Memory that is never touched costs nothing, but it spaces out garbage collections while
	// the heap is small, without letting a large heap grow any further.
	ballast := make([]byte, 16<<20)

	// Listening for a signal would undo nohup's ignoring it.
	signals := append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { exitSoonAfterInterrupt(stop) })
	con := newConsole(os.Stdout, os.Stderr)
	err := pool.Guard(func() error { return execute(ctx, con, os.Args[1:]) })
	runtime.KeepAlive(ballast)
	if ctx.Err() != nil {
		if con.document != nil {
			con.finish(reported(exitInterrupted))
		}
		con.notef("interrupted")
		os.Exit(exitInterrupted)
	}
	os.Exit(con.finish(err))
}

// exitSoonAfterInterrupt ends a command that does not notice an interrupt. Outputs are replaced atomically,
// so ending at any moment is safe. A second Ctrl-C ends it at once.
func exitSoonAfterInterrupt(restoreSignals func()) {
	restoreSignals()
	time.Sleep(time.Second)
	os.Exit(exitInterrupted)
}

func execute(ctx context.Context, con *console, args []string) error {
	app := newApp(con)
	args, err := arrange(app, args)
	if err != nil {
		con.json = slices.Contains(args, "--json")
		return err
	}
	return app.RunContext(ctx, append([]string{app.Name}, args...))
}

func newApp(con *console) *cli.App {
	app := &cli.App{
		Name:      "setter",
		HelpName:  "setter",
		Usage:     "make, check and package the tests of programming-contest problems",
		UsageText: "setter COMMAND [ARGUMENT...] [FLAG...]",
		Description: "A SPEC is a YAML file, a folder that holds spec.yaml, a folder of such problems, or the name\n" +
			"of a shipped problem. To begin:\n\n" +
			"  setter new sum && setter pack sum",
		Version:                   version(),
		Commands:                  commands(),
		Writer:                    con.stdout,
		ErrWriter:                 con.stderr,
		DisableSliceFlagSeparator: true,
		Metadata:                  map[string]any{consoleKey: con},
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.Flags = withCommonFlags(command.Flags)
		// Otherwise an argument called "help" or "h" would be taken for a command.
		command.HideHelpCommand = true
		command.OnUsageError = func(c *cli.Context, err error, _ bool) error { return usageError(c, "%v", err) }
	}
	return app
}

// errCheckFailed ends a command with exit code 1 once it has reported the reasons itself.
var errCheckFailed = reported(diag.Data)

// reported is an exit code whose reasons the user has already been shown.
type reported diag.Blame

func (reported) Error() string { return "failed" }

// exitCode gives the exit code for a command's error.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[reported](err); ok {
		return int(code)
	}
	return int(diag.From(err).Blame)
}
