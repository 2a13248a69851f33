package tui

import (
	"strings"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
)

// TextWidth returns the number of columns that [Canvas.DrawText] needs for text.
func TextWidth(text string) int { return uniseg.StringWidth(diag.SanitizeLine(text)) }

// WrapText breaks text into printable lines of at most width columns. It breaks
// between words, except in a word that is longer than a line.
func WrapText(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		lines = appendWrappedLines(lines, diag.SanitizeLine(paragraph), width)
	}
	return lines
}

func appendWrappedLines(lines []string, paragraph string, width int) []string {
	lineStart, lineWidth := 0, 0
	// The last line-break opportunity, and the width of the line up to it.
	breakOffset, widthAtBreak := 0, 0
	for clusters := uniseg.NewGraphemes(paragraph); clusters.Next(); {
		start, end := clusters.Positions()
		if lineWidth+clusters.Width() > width && start > lineStart && clusters.Str() != " " {
			if breakOffset <= lineStart {
				breakOffset, widthAtBreak = start, lineWidth
			}
			lines = append(lines, strings.TrimRight(paragraph[lineStart:breakOffset], " "))
			lineStart = breakOffset
			lineWidth -= widthAtBreak
		}
		lineWidth += clusters.Width()
		if clusters.LineBreak() == uniseg.LineCanBreak {
			breakOffset, widthAtBreak = end, lineWidth
		}
	}
	return append(lines, strings.TrimRight(paragraph[lineStart:], " "))
}
