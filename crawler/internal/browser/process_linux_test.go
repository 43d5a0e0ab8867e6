package browser

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// processesOf counts the live processes whose command line names a profile.
func processesOf(profile string) (n int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(profile)) {
			n++
		}
	}
	return n
}

func TestCloseLeavesNothing(t *testing.T) {
	b := start(t, Options{})
	render(t, b, (&site{}).job(document("Olá")))
	folder := b.process.profile.folder
	if group, _ := syscall.Getpgid(b.process.pid); processesOf(folder) == 0 || group == syscall.Getpgrp() {
		t.Errorf("%d processes, in group %d", processesOf(folder), group)
	}
	if err := b.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || !eventually(func() bool { return processesOf(folder) == 0 }) {
		t.Errorf("%d processes left; folder: %v", processesOf(folder), err)
	}
	if _, err := b.Open(t.Context(), (&site{}).job("")); err == nil {
		t.Error("a closed browser opened a page")
	}
}

func TestADeadBrowserIsOurFailure(t *testing.T) {
	b := start(t, Options{})
	time.AfterFunc(500*time.Millisecond, func() { _ = syscall.Kill(-b.process.pid, syscall.SIGKILL) })
	if got, err := b.Open(t.Context(), (&site{}).job(`<script>for (;;);</script>`)); err == nil {
		t.Errorf("the page was blamed: %q", got.Reason)
	}
}

func TestTheBrowserDiesWithAKilledParent(t *testing.T) {
	if os.Getenv("OBADI_TEST_PARENT") != "" {
		b := start(t, Options{})
		time.AfterFunc(500*time.Millisecond, func() { fmt.Println(b.process.profile.folder) })
		_, _ = b.Open(t.Context(), (&site{}).job(`<script>for (;;);</script>`))
		return
	}
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "OBADI_TEST_PARENT=1")
	output, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	folder := strings.TrimSpace(line)
	age := func() {
		old := time.Now().Add(-2 * sweepAge)
		_ = os.Chtimes(folder, old, old)
		sweepProfiles()
	}
	age()
	if _, err := os.Stat(folder); err != nil || processesOf(folder) == 0 {
		t.Errorf("a browser in use: %d processes; folder: %v", processesOf(folder), err)
	}
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if !eventually(func() bool { return processesOf(folder) == 0 }) {
		t.Errorf("%d processes outlived their parent", processesOf(folder))
	}
	age()
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the stale folder was not swept: %v", err)
	}
}

func TestAWrongBrowserGetsOneLine(t *testing.T) {
	_, notChromium := Launch(t.Context(), Options{Binary: "/bin/false"})
	t.Setenv("PATH", t.TempDir())
	_, none := Find("")
	_, wrong := Find("navegador")
	for want, err := range map[string]error{"did not start": notChromium, "install chromium": none, `"navegador"`: wrong} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want one line with %q, got %v", want, err)
		}
	}
}

// Some systems let the namespace be made, and then stop Chromium's sandbox inside it.
func TestARefusedNamespaceFallsBackToTheOtherGuards(t *testing.T) {
	chromium, err := Find("")
	if err != nil {
		t.Fatal(err)
	}
	ours, err := os.Readlink("/proc/self/ns/net")
	if err != nil {
		t.Fatal(err)
	}
	choosy := filepath.Join(t.TempDir(), "chromium")
	script := fmt.Sprintf("#!/bin/sh\n[ \"$(readlink /proc/self/ns/net)\" = '%s' ] || exit 1\nexec '%s' \"$@\"\n", ours, chromium)
	if err := os.WriteFile(choosy, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	b := start(t, Options{Binary: choosy})
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", b.process.pid))
	if got := render(t, b, (&site{}).job(document("Olá"))); got.Text != "Olá" || !bytes.Contains(line, []byte("~NOTFOUND")) {
		t.Errorf("text %q, from %q", got.Text, line)
	}
}
