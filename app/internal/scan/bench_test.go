package scan

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Virtual time needs a *testing.T, and peak memory a process of its own, so
// each benchmark runs a TestBench function in a child, which is told its size here.
const benchSize = "OBADI_SCAN_BENCH"

func inChild(b *testing.B, test string, size int) (figures map[string]float64, cpu, memory float64) {
	child := exec.CommandContext(b.Context(), os.Args[0], "-test.run=^"+test+"$", "-test.timeout=0")
	child.Env = append(os.Environ(), fmt.Sprint(benchSize, "=", size))
	out, err := child.CombinedOutput()
	if line, _, _ := strings.Cut(string(out), "\n"); err != nil || json.Unmarshal([]byte(line), &figures) != nil {
		b.Fatalf("%v: %s", err, out)
	}
	state := child.ProcessState
	return figures, (state.UserTime() + state.SystemTime()).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss)
}

// asChild runs a simulation, if a benchmark asked for it, and prints its figures.
func asChild(t *testing.T, simulate func(size int) map[string]float64) {
	size, err := strconv.Atoi(os.Getenv(benchSize))
	if err != nil {
		t.Skip("only its benchmark runs it")
	}
	if err := json.NewEncoder(os.Stdout).Encode(simulate(size)); err != nil {
		t.Fatal(err)
	}
}

var vocabulary = strings.Fields(`prefeitura secretaria saúde educação obra escola posto bairro rua praça edital licitação decreto lei conselho
	reunião programa serviço atendimento cidadão município vacinação coleta transporte cultura esporte turismo imposto alvará cadastro família`)

// words is a text that depends on its seeds alone.
func words(n, seed, version int) string {
	random, list := rand.New(rand.NewPCG(uint64(seed), uint64(version))), make([]string, n)
	for i := range list {
		list[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(list, " ")
}

// The simulated sites are trees: page 0 is the home page, and each links to ten more.
func pageNumber(address string) int {
	_, number, _ := strings.Cut(address, "/p/")
	n, _ := strconv.Atoi(number)
	return n
}

func children(n, size int) (links []string) {
	for child := 10*n + 1; child <= 10*n+10 && child < size; child++ {
		links = append(links, fmt.Sprint("/p/", child))
	}
	return append(links, "/", "/p/1", "/p/2")
}

// BenchmarkScale compares a first scan of 100,000 pages with one of 10,000, by CPU time and peak resident memory.
func BenchmarkScale(b *testing.B) {
	_, smallCPU, smallMemory := inChild(b, "TestBenchScale", 10_000)
	_, cpu, memory := inChild(b, "TestBenchScale", 100_000)
	b.ReportMetric(cpu/smallCPU, "time-growth")
	b.ReportMetric(memory/smallMemory, "memory-growth")
	b.ReportMetric(cpu, "cpu-s")
	if cpu > 12*smallCPU || memory > 2*smallMemory {
		b.Errorf("time grew %.1f times and memory %.2f; the targets are 12 and 2", cpu/smallCPU, memory/smallMemory)
	}
}

func TestBenchScale(t *testing.T) {
	asChild(t, func(size int) map[string]float64 {
		virtual(t, func(w *world) {
			w.network.SetLogging(false)
			w.serve("*", func(out http.ResponseWriter, r *http.Request) {
				n := pageNumber(r.URL.Path)
				page(words(4, n, 1), "<p>"+words(40, n, 0)+"</p>", children(n, size)...)(out, r)
			})
			if s := w.scan(); s.New != size {
				w.Errorf("%+v", s)
			}
		})
		return nil
	})
}
