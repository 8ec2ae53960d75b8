package run

import (
	"os"
	"os/exec"
	"testing"
)

func TestMain(m *testing.M) {
	ServeIfSupervisor()
	os.Exit(m.Run())
}

func BenchmarkOverhead(b *testing.B) {
	program, _ := exec.LookPath("true")
	bare, supervised, err := Overhead(b.Context(), program, b.N)
	if err != nil {
		b.Fatal(err)
	}
	b.Log(bare, supervised)
}
