package widget

import (
	"strings"

	"github.com/rivo/uniseg"

	"tilery/internal/tui"
)

// Buffer is editable text with a caret and an undo history. It is the model of
// both [Input] and [TextArea]. Its zero value is empty.
type Buffer struct {
	bufferState
	undoStack, redoStack []bufferState
	// isTypingWord is set while consecutive characters merge into one undo step.
	isTypingWord bool
}

type bufferState struct {
	text  string
	caret int // a byte offset in text
}

// Text returns the contents of the buffer.
func (b *Buffer) Text() string { return b.text }

// SetText replaces the contents with text, moves the caret to the end and clears
// the undo history.
func (b *Buffer) SetText(text string) { *b = Buffer{text: text, caret: len(text)} }

// ReplaceText replaces the contents with text as one undo step.
func (b *Buffer) ReplaceText(text string) { b.replaceRange(0, len(b.text), text) }

// MoveCaretToLine moves the caret to the start of the line with the given 1-based
// number, or of the last line if there are fewer.
func (b *Buffer) MoveCaretToLine(lineNumber int) {
	b.moveCaret(0)
	for ; lineNumber > 1 && b.findLineEnd() < len(b.text); lineNumber-- {
		b.moveCaret(b.findLineEnd() + 1)
	}
}

// handleKey applies key, and reports whether it is an editing key. Keys whose
// meaning depends on the widget, such as Enter and Up, are not.
func (b *Buffer) handleKey(key tui.Key) bool {
	switch key {
	case "left":
		b.moveCaret(b.findPreviousBoundary())
	case "right":
		b.moveCaret(b.findNextBoundary())
	case "home", "ctrl+a":
		b.moveCaret(b.findLineStart())
	case "end", "ctrl+e":
		b.moveCaret(b.findLineEnd())
	case "backspace":
		b.replaceRange(b.findPreviousBoundary(), b.caret, "")
	case "delete":
		b.replaceRange(b.caret, b.findNextBoundary(), "")
	case "ctrl+w":
		b.replaceRange(b.findWordStart(), b.caret, "")
	case "ctrl+u":
		b.replaceRange(b.findLineStart(), b.caret, "")
	case "ctrl+k": // at the end of a line, deletes the line break
		b.replaceRange(b.caret, max(b.findLineEnd(), b.findNextBoundary()), "")
	case "ctrl+z":
		b.restoreState(&b.undoStack, &b.redoStack)
	case "ctrl+y", "ctrl+r":
		b.restoreState(&b.redoStack, &b.undoStack)
	default:
		if key.TypedText() == "" {
			return false
		}
		b.insertText(key.TypedText())
	}
	return true
}

func (b *Buffer) moveCaret(offset int) {
	b.caret = offset
	b.isTypingWord = false
}

func (b *Buffer) insertText(text string) { b.replaceRange(b.caret, b.caret, text) }

// replaceRange replaces the bytes from start to end with text, and moves the caret after it.
func (b *Buffer) replaceRange(start, end int, text string) {
	if start == end && text == "" {
		return
	}
	isWordCharacter := start == end && len(text) == 1 && text != " " && text != "\n"
	if !isWordCharacter || !b.isTypingWord {
		b.undoStack = append(b.undoStack, b.bufferState)
	}
	b.redoStack = nil
	b.text = b.text[:start] + text + b.text[end:]
	b.caret = start + len(text)
	b.isTypingWord = isWordCharacter
}

// restoreState pops a state from source, if it has one, and pushes the current
// state onto destination.
func (b *Buffer) restoreState(source, destination *[]bufferState) {
	b.isTypingWord = false
	last := len(*source) - 1
	if last < 0 {
		return
	}
	*destination = append(*destination, b.bufferState)
	b.bufferState = (*source)[last]
	*source = (*source)[:last]
}

func (b *Buffer) findLineStart() int { return strings.LastIndexByte(b.text[:b.caret], '\n') + 1 }

func (b *Buffer) findLineEnd() int {
	restOfLine, _, _ := strings.Cut(b.text[b.caret:], "\n")
	return b.caret + len(restOfLine)
}

func (b *Buffer) findWordStart() int {
	throughWord := strings.TrimRight(b.text[:b.caret], " \n")
	return strings.LastIndexAny(throughWord, " \n") + 1
}

// findPreviousBoundary returns the start of the grapheme cluster before the caret.
func (b *Buffer) findPreviousBoundary() int {
	lineStart := b.findLineStart()
	boundary := max(lineStart-1, 0)
	for clusters := uniseg.NewGraphemes(b.text[lineStart:b.caret]); clusters.Next(); {
		start, _ := clusters.Positions()
		boundary = lineStart + start
	}
	return boundary
}

// findNextBoundary returns the end of the grapheme cluster after the caret.
func (b *Buffer) findNextBoundary() int {
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(b.text[b.caret:], -1)
	return b.caret + len(cluster)
}
