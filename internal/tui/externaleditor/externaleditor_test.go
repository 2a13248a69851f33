//go:build unix

package externaleditor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/tui/externaleditor"
	"tilery/internal/tui/tuitest"
)

// installEditor creates a shell script with the given name and body, in a directory
// whose name has a space, and returns its path.
func installEditor(t *testing.T, name, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my editors", name)
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEditorPathMayContainSpaces(t *testing.T) {
	program := installEditor(t, "vim", `printf '%s|' "$@" > arguments`)
	t.Setenv("EDITOR_DIRECTORY", filepath.Dir(program))
	t.Setenv("VISUAL", "")
	for setting, expectedOptions := range map[string]string{
		program:                                "",
		program + " -n":                        "-n|",
		`"` + program + `"`:                    "",
		`'` + program + `' -c "set number"`:    "-c|set number|",
		strings.ReplaceAll(program, " ", `\ `): "",
		`"$EDITOR_DIRECTORY"/vim`:              "",
	} {
		t.Chdir(t.TempDir())
		t.Setenv("EDITOR", setting)
		path := filepath.Join(t.TempDir(), "my file.lua")
		if err := externaleditor.EditFile(tuitest.New(t, 80, 24).Screen, path, 7); err != nil {
			t.Errorf("EDITOR=%s: %v", setting, err)
			continue
		}
		arguments, err := os.ReadFile("arguments")
		if expected := expectedOptions + "+7|" + path + "|"; err != nil || string(arguments) != expected {
			t.Errorf("EDITOR=%s: the arguments are %q (error %v), expected %q", setting, arguments, err, expected)
		}
	}
}

func TestSessionKeepsFileOnlyIfEditorMayStillUseIt(t *testing.T) {
	for _, test := range []struct {
		name, program, options, body string
		isChanged, isKept            bool
	}{
		{"saved", "code", "", `echo changed > "$1"`, true, false},
		{"exited at once", "code", "", "", false, true},
		{"waited and did not save", "code", " --wait", "", false, false},
		{"terminal editor quit without saving", "vim", "", "", false, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("VISUAL", installEditor(t, test.program, test.body)+test.options)
			t.Setenv("TMPDIR", t.TempDir())
			session, err := externaleditor.NewSession("original", ".lua")
			if err != nil {
				t.Fatal(err)
			}
			if err := session.RunEditor(tuitest.New(t, 80, 24).Screen); err != nil {
				t.Fatal(err)
			}
			if _, isChanged, err := session.ReadChanges(); err != nil || isChanged != test.isChanged {
				t.Errorf("ReadChanges reports a change: %v (error %v), expected %v", isChanged, err, test.isChanged)
			}
			if err := session.Close(); err != nil {
				t.Fatal(err)
			}
			_, err = os.Stat(session.Path())
			if isKept := err == nil; isKept != test.isKept {
				t.Errorf("the file is kept: %v, expected %v", isKept, test.isKept)
			}
		})
	}
}
