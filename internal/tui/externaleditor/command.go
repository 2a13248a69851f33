// Package externaleditor runs the user's text editor, which is $VISUAL or $EDITOR.
// It imports no terminal library, and nothing outside internal/.
package externaleditor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/tui"
)

// EditFile opens the file at path in the user's editor, at line if that is
// positive. It gives the terminal of screen to the editor until the command exits.
// The command of a graphical editor may exit while the file is still open.
func EditFile(screen *tui.Screen, path string, line int) error {
	path, err := filepath.Abs(path) // so that it cannot be mistaken for an option
	if err != nil {
		return err
	}
	editor := findEditor()
	if err := screen.RunProgram(editor.buildCommand(path, line)); err != nil {
		return fmt.Errorf("the text editor %q failed (%w); set $EDITOR to choose another", editor.setting, err)
	}
	return nil
}

// editorCommand is a parsed value of $VISUAL or $EDITOR.
type editorCommand struct {
	setting string // the whole value
	program string // without quotes
	options string // the part of setting after the program
	// isLiteralPath is set if setting starts with an unquoted path that contains spaces.
	isLiteralPath bool
}

func findEditor() editorCommand {
	defaultEditor := "vi"
	if runtime.GOOS == "windows" {
		defaultEditor = "notepad"
	}
	return parseEditor(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), defaultEditor))
}

// wordPattern matches a word of a command line, in which spaces are quoted or escaped.
var wordPattern = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\\ |\S)+`)

// quotingPattern matches a quoted part of a word, or an escaped space.
var quotingPattern = regexp.MustCompile(`"([^"]*)"|'([^']*)'|\\( )`)

func unquoteWord(word string) string { return quotingPattern.ReplaceAllString(word, "$1$2$3") }

// parseEditor splits setting, which must not be blank. The program is its first
// word or, if that is not an executable, the shortest run of words that is one.
func parseEditor(setting string) editorCommand {
	firstWord := wordPattern.FindString(setting)
	editor := editorCommand{setting: setting, program: unquoteWord(firstWord), options: setting[len(firstWord):]}
	if isExecutable(editor.program) {
		return editor
	}
	for end := len(firstWord) + 1; end <= len(setting); end++ {
		isWordEnd := end == len(setting) || setting[end] == ' '
		if isWordEnd && isExecutable(setting[:end]) {
			return editorCommand{setting: setting, program: setting[:end], options: setting[end:], isLiteralPath: true}
		}
	}
	return editor
}

func isExecutable(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func (e editorCommand) buildCommand(path string, line int) *exec.Cmd {
	fileArguments := e.formatFileArguments(path, line)
	if runtime.GOOS == "windows" {
		var arguments []string
		for _, word := range wordPattern.FindAllString(e.options, -1) {
			arguments = append(arguments, unquoteWord(word))
		}
		return exec.Command(e.program, append(arguments, fileArguments...)...)
	}
	// As in Git, the setting is a shell command, so it may use quotes and variables.
	commandLine, argumentZero := e.setting, "sh"
	if e.isLiteralPath {
		commandLine, argumentZero = `"$0"`+e.options, e.program
	}
	shellArguments := []string{"-c", "exec " + commandLine + ` "$@"`, argumentZero}
	return exec.Command("sh", append(shellArguments, fileArguments...)...)
}

// getProgramName returns the name of the program without a directory or an extension.
func (e editorCommand) getProgramName() string {
	name := strings.ToLower(filepath.Base(e.program))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// formatFileArguments returns the arguments that open path at line. It omits line
// for an editor whose syntax is unknown.
func (e editorCommand) formatFileArguments(path string, line int) []string {
	if line > 0 {
		lineNumber := strconv.Itoa(line)
		switch e.getProgramName() {
		case "vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "joe", "mg":
			return []string{"+" + lineNumber, path}
		case "code", "codium":
			return []string{"--goto", path + ":" + lineNumber}
		case "hx", "subl", "zed":
			return []string{path + ":" + lineNumber}
		}
	}
	return []string{path}
}

// isKnownToWait reports whether the command always runs until the file is closed.
// That is true with --wait, and for a terminal editor with no option, since one
// such as --remote could change it.
func (e editorCommand) isKnownToWait() bool {
	if slices.Contains(strings.Fields(e.options), "--wait") {
		return true
	}
	terminalEditors := []string{"vi", "vim", "nvim", "nano", "emacs", "micro", "kak", "joe", "mg", "hx"}
	return e.options == "" && slices.Contains(terminalEditors, e.getProgramName())
}
