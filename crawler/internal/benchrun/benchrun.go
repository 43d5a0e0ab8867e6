// Package benchrun lets a benchmark run part of its work in another process.
package benchrun

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

const (
	childInput  = "OBADI_BENCH_INPUT"
	childMarker = "figures: "
)

// Child runs one test of this binary in a process of its own, for a
// benchmark: virtual time needs a *testing.T, and CPU time and peak memory are
// a process's. The test gets input from Input and answers with Answer.
func Child[In, Figures any](b *testing.B, test string, input In) (Figures, *os.ProcessState) {
	b.Helper()
	var figures Figures
	encoded, err := json.Marshal(input)
	if err != nil {
		b.Fatal(err)
	}
	child := exec.Command(os.Args[0], "-test.run=^"+test+"$", "-test.timeout=30m")
	child.Env = append(os.Environ(), childInput+"="+string(encoded))
	out, err := child.CombinedOutput()
	_, answer, _ := bytes.Cut(out, []byte(childMarker))
	if err == nil {
		err = json.NewDecoder(bytes.NewReader(answer)).Decode(&figures)
	}
	if err != nil {
		b.Fatalf("%s: %v\n%s", test, err, out)
	}
	return figures, child.ProcessState
}

// Input returns what Child passed, and skips a test that was run by itself.
func Input[In any](t *testing.T) In {
	t.Helper()
	var input In
	encoded := os.Getenv(childInput)
	if encoded == "" {
		t.Skip("run by a benchmark: see make bench")
	}
	if err := json.Unmarshal([]byte(encoded), &input); err != nil {
		t.Fatal(err)
	}
	return input
}

// Answer answers Child.
func Answer[Figures any](t *testing.T, figures Figures) {
	t.Helper()
	encoded, err := json.Marshal(figures)
	if err != nil {
		t.Fatal(err)
	}
	fmt.Println(childMarker + string(encoded))
}
