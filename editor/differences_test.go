package editor_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// runGit runs git in the session's directory, without the configuration of the user.
func (s *session) runGit(arguments ...string) {
	s.t.Helper()
	git := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, arguments...)...)
	git.Dir, git.Env = s.directory, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if output, err := git.CombinedOutput(); err != nil {
		s.t.Fatalf("git %v: %v\n%s", arguments, err, output)
	}
}

func (s *session) commitFiles() {
	s.t.Helper()
	s.runGit("add", "*.yaml")
	s.runGit("commit", "--message", "Change the map")
}

// assertDifferences compares the tinted cells, by label, with expected. It returns the overlay's summary.
func (s *session) assertDifferences(expected string) (summary string) {
	s.t.Helper()
	s.RunTick()
	overlay := s.Overlays.CollectOverlays()[0]
	var tints []string
	for _, mark := range overlay.Marks {
		if mark.Cells.Len() > 0 {
			tints = append(tints, fmt.Sprint(mark.Label, " ", slices.Collect(mark.Cells.Points())))
		}
	}
	assertEqual(s.t, "the tinted cells", strings.Join(tints, " "), expected)
	return overlay.Summary
}

func TestDifferencesFromSavedFileFollowEdits(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("diff")
	s.assertDifferences("")
	s.runCommands("goto 3,3;layer trigger;clear;goto 2,1;tile cat;apply;goto 2,2;tile wall;apply")
	summary := s.assertDifferences("added [(2,1)] removed [(3,3)] changed [(2,2)]")
	assertEqual(t, "the summary", summary, "Differences from the saved file: 3 cells. At 2,2, floor was floor")
	s.runCommands("w")
	s.assertDifferences("")

	s.runCommands("goto trap;name snare;goto 0,0;row-insert;goto snare")
	summary = s.assertDifferences("changed [(5,4)]")
	assertEqual(t, "the summary", summary, "Differences from the saved file: 1 cell; the size was 7×5. At 5,4, trigger name was trap")
	s.runCommands("diff")
	assertEqual(t, "the number of overlays", len(s.Overlays.CollectOverlays()), 0)
}

func TestDifferencesFromHeadFollowCommits(t *testing.T) {
	for _, name := range []string{"a.yaml", "--help $(x) 'é';[a]@{1}.yaml"} {
		synctest.Test(t, func(t *testing.T) {
			s := startSession(t, name, roomMap)
			s.runGit("init")
			s.assertRejected("diff-head", name+" is not in git's HEAD")
			s.commitFiles()
			s.runCommands("diff-head;goto 2,2;tile wall;apply;w")
			s.assertDifferences("changed [(2,2)]")
			s.commitFiles()
			time.Sleep(time.Minute) // of the fake clock
			s.assertDifferences("")

			s.runCommands("new attic")
			assertEqual(t, "the summary", s.assertDifferences(""), "Not compared with HEAD: attic.yaml is not in git's HEAD; commit it first")
		})
	}
}

func TestComparisonWithoutBaselineIsRefused(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(s.directory))
	s.assertRejected("diff-head", "a.yaml is not in a git repository")
	t.Setenv("PATH", "")
	s.assertRejected("diff-head", "git is not installed")
	s.runCommands("new attic")
	s.assertRejected("diff", "attic.yaml has no saved file")
	assertEqual(t, "the number of overlays", len(s.Overlays.CollectOverlays()), 0)
}

func TestDifferencesOnLargeMapWaitForPause(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("1025, 1024"))
	s.runCommands("diff;tile wall")
	s.HandleKey("space")
	s.assertDifferences("")
	s.assertDifferences("added [(0,0)]")
}
