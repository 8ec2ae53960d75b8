package compile

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"debug/pe"
	"encoding/binary"
	"os"

	"github.com/setter/setter/internal/program/run"
)

// Stack gives the size of the stack that a run of the program had, or 0 if it had all that it wanted.
func (p *Program) Stack(result run.Result) int64 {
	if p.Language.MakesOwnStack() {
		return 0
	}
	return cmp.Or(p.statedStack, result.Stack)
}

// reserveStack makes a Windows executable of ours ask for its stack. Each linker has a flag of its
// own for that, and a spec's compile line may call any of them.
func (p *Program) reserveStack() error {
	if p.CompileError != "" || p.statedStack == 0 || !run.Under(p.args[0], p.Dir) {
		return nil
	}
	image, err := os.ReadFile(p.args[0])
	if err != nil || !raiseStackReserve(image, p.statedStack) {
		return err
	}
	return os.WriteFile(p.args[0], image, 0o700)
}

// raiseStackReserve edits the header of an executable, and reports whether that was one of Windows that asked for less.
func raiseStackReserve(image []byte, size int64) bool {
	if !bytes.HasPrefix(image, []byte("MZ")) {
		return false
	}
	// Go grows its own stacks, and refuses to start on a large one.
	if _, err := buildinfo.Read(bytes.NewReader(image)); err == nil {
		return false
	}
	file, err := pe.NewFile(bytes.NewReader(image))
	if err != nil {
		return false
	}
	const headerPointer, reserveOffset = 0x3c, 4 + 20 + 72
	field := image[binary.LittleEndian.Uint32(image[headerPointer:])+reserveOffset:]
	switch header := file.OptionalHeader.(type) {
	case *pe.OptionalHeader64:
		binary.LittleEndian.PutUint64(field, uint64(size))
		return header.SizeOfStackReserve < uint64(size)
	case *pe.OptionalHeader32:
		binary.LittleEndian.PutUint32(field, uint32(size))
		return header.SizeOfStackReserve < uint32(size)
	}
	return false
}
