package run

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
)

// hasTextMode says that the system writes a CR before each LF that a program prints.
const hasTextMode = runtime.GOOS == "windows"

// AsWritten undoes Windows' text mode, so that a program gives the same bytes on every system.
func AsWritten(output []byte) []byte {
	if hasTextMode {
		return bytes.ReplaceAll(output, []byte("\r\n"), []byte("\n"))
	}
	return output
}

// largestFile is the most room that an output within a limit can take.
func largestFile(limit int64) int64 {
	if hasTextMode {
		return 2 * limit
	}
	return limit
}

// collect reads a run's output from its file.
func collect(file *os.File, limit int64, result *Result) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	size := info.Size()
	if limit > 0 {
		size = min(size, largestFile(limit)+1)
	}
	raw := make([]byte, size)
	_, err = file.ReadAt(raw, 0)
	if result.Output = AsWritten(raw); limit > 0 && int64(len(result.Output)) > limit {
		result.Output, result.Exceeded = result.Output[:limit], OutputLimit
	}
	return err
}

// readEnds reads everything and keeps the two ends: compilers say what matters first, and
// interpreters last.
func readEnds(from io.Reader) []byte {
	const keep = 16 << 10
	head, _ := io.ReadAll(io.LimitReader(from, keep)) // What was read is all that there is.
	if len(head) < keep {
		return head
	}
	tail, held, dropped := make([]byte, 5*keep), 0, 0
	for {
		n, err := from.Read(tail[held:])
		if held += n; held > keep {
			dropped += held - keep
			held = copy(tail, tail[held-keep:held])
		}
		if err != nil {
			break
		}
	}
	if dropped > 0 {
		head = fmt.Appendf(head, "\n[%d bytes left out]\n", dropped)
	}
	return append(head, tail[:held]...)
}
