package yamldoc

import (
	"bytes"
	"strings"
)

// lineEnding is a line terminator.
type lineEnding uint8

const (
	lineFeed lineEnding = iota
	carriageReturnLineFeed
	carriageReturn
)

func (e lineEnding) String() string { return [...]string{"\n", "\r\n", "\r"}[e] }

// lineEndingStyle summarizes the line endings of a file.
type lineEndingStyle struct {
	dominant lineEnding // the most frequent one, which new lines get
	isMixed  bool
}

// normalizeLineEndings replaces every line ending in text with LF.
func normalizeLineEndings(text string) (string, lineEndingStyle) {
	returnCount := strings.Count(text, "\r")
	if returnCount == 0 {
		return text, lineEndingStyle{}
	}
	pairCount := strings.Count(text, "\r\n")
	counts := [...]int{
		lineFeed:               strings.Count(text, "\n") - pairCount,
		carriageReturnLineFeed: pairCount,
		carriageReturn:         returnCount - pairCount,
	}
	var dominant lineEnding
	lineCount := 0
	for ending, count := range counts {
		lineCount += count
		if count > counts[dominant] {
			dominant = lineEnding(ending)
		}
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return text, lineEndingStyle{dominant: dominant, isMixed: counts[dominant] < lineCount}
}

// copiedRange records that the output at outputOffset is a copy of the span source of the document's text.
type copiedRange struct {
	outputOffset int
	source       span
}

// restoreLineEndings replaces each LF in output. One within copiedRanges, which are in
// output order, gets the ending that it had in the file; any other gets the dominant ending.
func (d *Doc) restoreLineEndings(output []byte, copiedRanges []copiedRange) []byte {
	if d.lacksFinalNewline && !bytes.HasSuffix(output, []byte("\n\n")) {
		output = output[:len(output)-1]
	}
	if !d.lineEndings.isMixed {
		return bytes.ReplaceAll(output, []byte("\n"), []byte(d.lineEndings.dominant.String()))
	}
	originalEndings := d.indexLineEndings()
	restored := make([]byte, 0, len(d.data))
	for offset, char := range output {
		if char != '\n' {
			restored = append(restored, char)
			continue
		}
		for len(copiedRanges) > 1 && copiedRanges[1].outputOffset <= offset {
			copiedRanges = copiedRanges[1:]
		}
		ending := d.lineEndings.dominant
		if len(copiedRanges) > 0 {
			copied := copiedRanges[0]
			sourceOffset := copied.source.start + offset - copied.outputOffset
			if copied.source.start <= sourceOffset && sourceOffset < copied.source.end {
				ending = originalEndings[sourceOffset]
			}
		}
		if ending == lineFeed && bytes.HasSuffix(restored, []byte("\r")) {
			ending = carriageReturnLineFeed // a bare LF would merge with the previous line's CR
		}
		restored = append(restored, ending.String()...)
	}
	return restored
}

// indexLineEndings returns, at the offset of each LF in d.text, the ending that it replaced.
func (d *Doc) indexLineEndings() []lineEnding {
	endings := make([]lineEnding, len(d.text))
	endings[len(endings)-1] = d.lineEndings.dominant // in case the file lacks a final newline
	rest, _ := decodeByteOrderMark(d.data)
	for offset := 0; ; offset++ {
		lineLength := strings.IndexAny(rest, "\r\n")
		if lineLength < 0 {
			return endings
		}
		offset += lineLength
		rest = rest[lineLength:]
		switch {
		case rest[0] == '\n':
			endings[offset] = lineFeed
		case strings.HasPrefix(rest, "\r\n"):
			endings[offset] = carriageReturnLineFeed
		default:
			endings[offset] = carriageReturn
		}
		rest = rest[len(endings[offset].String()):]
	}
}

// matchLines pairs the lines of a modified block scalar, which is printed as text
// at outputOffset, with its original lines. It returns a range for each paired line's LF.
// Lines are paired by index if their count is unchanged, and otherwise by content.
func matchLines(original textRange, text string, outputOffset int) (ranges []copiedRange) {
	hasSameLineCount := strings.Count(text, "\n") == strings.Count(original.String(), "\n")
	makeKey := func(line string) string {
		if hasSameLineCount {
			return ""
		}
		return line
	}
	unpairedLineEnds := map[string][]int{}
	lineEnd := original.start
	for line := range strings.Lines(original.String()) {
		lineEnd += len(line)
		unpairedLineEnds[makeKey(line)] = append(unpairedLineEnds[makeKey(line)], lineEnd)
	}
	for line := range strings.Lines(text) {
		outputOffset += len(line)
		if lineEnds := unpairedLineEnds[makeKey(line)]; len(lineEnds) > 0 {
			ranges = append(ranges, copiedRange{outputOffset - 1, span{lineEnds[0] - 1, lineEnds[0]}})
			unpairedLineEnds[makeKey(line)] = lineEnds[1:]
		}
	}
	return ranges
}
