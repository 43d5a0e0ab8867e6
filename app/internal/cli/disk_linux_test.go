package cli

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"obadi.com.br/obadi/app/internal/store"
	"obadi.com.br/obadi/crawler/simnet"
	"obadi.com.br/obadi/measurement"
)

func TestARoundBelowTheFloorStopsWithOneLine(t *testing.T) {
	r := newRehearsal(t)
	r.town("4299012", "Vila Exemplo", r.site("vila.test", http.NotFoundHandler()))
	code, _, errOut := call(t.Context(), r.args([]string{"round", "--min-free", "1EB"})...)
	if code != exitFailed || strings.Count(errOut, "\n") != 1 || !strings.Contains(errOut, "the disk is full") || len(r.hits()) > 0 {
		t.Errorf("exit %d after %d requests: %s", code, len(r.hits()), errOut)
	}
}

// onSmallDisk reports whether the rehearsal's data folder is now a file system
// of 8 MiB. If not, it has run the test again in a mount namespace where it is.
func (r *rehearsal) onSmallDisk() bool {
	const inside = "OBADI_TEST_OWN_MOUNTS"
	if os.Getenv(inside) != "" {
		r.must(os.Mkdir(r.data, 0o700))
		if err := syscall.Mount("small", r.data, "tmpfs", 0, "size=8m"); err != nil {
			r.Skip(err)
		}
		r.Cleanup(func() { r.must(syscall.Unmount(r.data, syscall.MNT_DETACH)) })
		return true
	}
	again := exec.Command(os.Args[0], "-test.v", "-test.run=^"+r.Name()+"$")
	again.Env, again.SysProcAttr = append(os.Environ(), inside+"=1"), &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	if os.Geteuid() != 0 {
		again.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		again.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		again.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	out, err := again.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		r.Fatalf("%s", out)
	} else if err != nil || strings.Contains(string(out), "--- SKIP") {
		r.Skipf("this machine lets no file system be mounted: %v\n%s", err, out)
	}
	return false
}

// fill leaves not a byte free, until makeRoom is called.
func (r *rehearsal) fill() {
	if err := os.WriteFile(filepath.Join(r.data, "filler"), make([]byte, 8<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		r.Errorf("the disk did not fill: %v", err)
	}
}

func (r *rehearsal) makeRoom() { r.must(os.Remove(filepath.Join(r.data, "filler"))) }

func TestAFullDiskPausesTheRobotAndNotThePortal(t *testing.T) {
	r := newRehearsal(t)
	if !r.onSmallDisk() {
		return
	}
	site := simnet.Site{Name: "Vila Exemplo", UF: "SC", Pages: 3}.Handler()
	fillMidVisit := sync.OnceFunc(r.fill)
	r.town("4299012", "Vila Exemplo", r.site("vila.test", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path == "/estilo.css" {
			fillMidVisit()
		}
		site.ServeHTTP(w, req)
	})))
	var server *process
	var portal string
	result := func() measurement.Measurement {
		return decode[measurement.Measurement](t, get(t, portal+"/api/v1/municipios/4299012"))
	}
	startAndSeePause := func() {
		t.Helper()
		server = spawn(t, r.args([]string{"serve", "--crawl", "--addr", "127.0.0.1:0"})...)
		portal = server.url(t)
		eventually(t, "the pause", func() bool { return strings.Contains(server.errOut.String(), "paused until the disk has room") })
		asked := len(r.hits())
		time.Sleep(time.Second)
		if m := result(); m.State != measurement.Waiting || len(r.hits()) != asked || get(t, portal+"/healthz") != "ok\n" {
			t.Fatalf("%d requests on a full disk, and the town is %s\n%s", len(r.hits())-asked, m.State, server.errOut.String())
		}
	}

	r.fill()
	r.obadi("restrictions")
	startAndSeePause()
	r.must(errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait()))

	// A store that was opened with no room must write again once there is some.
	r.withStore(func(s *store.Store) {
		if err := s.Set(t.Context(), store.Heartbeat, ""); !store.IsFull(err) {
			t.Errorf("a write to a full disk: %v", err)
		}
		r.makeRoom()
		r.must(s.Set(t.Context(), store.Heartbeat, ""))
	})

	startAndSeePause()
	r.makeRoom()
	eventually(t, "a result", func() bool { return result().State != measurement.Waiting })
	if m := result(); m.State != measurement.Measured || *m.Index != 100 || len(m.Pages) != 3 {
		t.Errorf("%+v\n%s", m, server.errOut.String())
	}
}
