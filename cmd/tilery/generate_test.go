package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"tilery/internal/bench"
)

// BenchmarkGenerateMines compares processor time with Simon Tatham's Mines, from
// the package sgt-puzzles. Both programs run whole, on one core.
func BenchmarkGenerateMines(b *testing.B) {
	onPath, _ := exec.LookPath("sgt-mines")
	peer, err := exec.LookPath(cmp.Or(onPath, "/usr/games/sgt-mines"))
	if err != nil {
		b.Skip("sgt-mines is not installed")
	}
	for _, c := range []struct{ size, mines, count string }{{"30x16", "99", "300"}, {"30x16", "170", "50"}, {"100x100", "2000", "20"}} {
		b.Run(c.size+"n"+c.mines, func(b *testing.B) {
			run := func(program string, args ...string) time.Duration {
				cmd := exec.Command(program, args...)
				cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
				boards, err := cmd.Output()
				if n := bytes.Count(boards, []byte("\n")); err != nil || fmt.Sprint(n) != c.count {
					b.Fatalf("%s made %d boards: %v", program, n, err)
				}
				return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			bench.CompareWithPeer(b, func() (ours, theirs time.Duration) {
				return run("tilery", "generate", "mines", "--size", c.size, "--param", "mines="+c.mines, "--count", c.count),
					run(peer, "--generate", c.count, c.size+"n"+c.mines)
			})
		})
	}
}
