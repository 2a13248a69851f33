package editor_test

import (
	"context"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// dumpState returns the files, and the content and the undo history of each open map.
func (s *session) dumpState() string {
	var dump strings.Builder
	dump.WriteString(s.dumpFiles())
	for _, buffer := range s.Workspace.Buffers() {
		dump.WriteString("\n=== " + buffer.Name() + "\n")
		dump.Write(must.Get(mapfile.Marshal(buffer.Map()))(s.t))
		for _, step := range buffer.UndoStack() {
			dump.WriteString(step.Label + "\n")
		}
		if buffer.IsDirty() {
			dump.WriteString("modified\n")
		}
	}
	return dump.String()
}

// cancelAfter makes every report of progress fail after the first reportCount, as Esc does.
func (s *session) cancelAfter(reportCount int) (isCanceled *bool) {
	isCanceled = new(bool)
	s.onProgress = func(string) error {
		reportCount--
		if reportCount >= 0 {
			return nil
		}
		*isCanceled = true
		return context.Canceled
	}
	return isCanceled
}

func TestCancelingAtAnyReportChangesNothing(t *testing.T) {
	for _, test := range []struct{ setUp, line string }{
		{"tile sand; fill", "apply"},
		{"mix sand 1 grass 1; fill", "apply"},
		{"goto 1,1", "generate maze"},
		{"generate caves", "apply"},
		{"goto 1,1", "resize 20 20 center"},
		{"goto 1,1", "replace floor sand pack"},
		{"select-all", "flip-x"},
		{"select-all; copy; cancel; goto 2,2; paste", "apply"},
		{"goto 1,1", "lua map.generate('maze')"},
		{"goto 5,3", "name pit"},
		{"goto 1,1", "level-rename c"},
		{"replace floor sand pack", "wa"},
		{"goto 1,1", "open DIRECTORY/b.yaml"},
		{"goto 1,1", "save-as DIRECTORY/c.yaml"},
	} {
		t.Run(test.line, func(t *testing.T) {
			s := startPackSession(t)
			line := strings.ReplaceAll(test.line, "DIRECTORY", s.directory)
			s.runCommands(test.setUp)
			expected := s.dumpState()
			for reportCount := 0; ; reportCount++ {
				isCanceled := s.cancelAfter(reportCount)
				s.RunCommand(line)
				if !*isCanceled {
					if reportCount == 0 || s.Status.IsError {
						t.Fatalf("it finished after %d reports with the status %q", reportCount, s.Status.Text)
					}
					return
				}
				if !strings.Contains(s.Status.Text, "canceled") || s.form != nil {
					t.Fatalf("after %d reports, the status is %q and the form is %v", reportCount, s.Status.Text, s.form)
				}
				if actual := s.dumpState(); actual != expected {
					t.Fatalf("after %d reports, the state is:\n%s\nexpected:\n%s", reportCount, actual, expected)
				}
				s.onProgress = nil
				if strings.HasSuffix(test.setUp, "paste") || strings.HasPrefix(test.setUp, "generate") {
					s.runCommands(test.setUp) // the pending operation may have ended
				}
			}
		})
	}
}

func TestCancelStopsLuaThatCatchesErrors(t *testing.T) {
	s := startPackSession(t)
	expected := s.dumpState()
	s.cancelAfter(3)
	s.RunCommand("lua map.generate('maze') while true do pcall(function() while true do end end) end")
	if s.Status.Text != context.Canceled.Error() || s.dumpState() != expected {
		t.Errorf("the status is %q, and the state is:\n%s", s.Status.Text, s.dumpState())
	}
}
