package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures   = 32
	maxMatchDepth = 5000 // nested backtracking points
	noMatch       = -1   // the end offset of a failed match
)

// The special values of capture.end.
const (
	openCapture     = -1
	positionCapture = -2
)

// capture is a range of byte offsets in matcher.text.
type capture struct{ start, end int }

// matcher matches a Lua pattern by backtracking, and counts a step for each
// attempt. Its match methods take an offset in text and the remaining pattern,
// and return the offset at which the match ends, or noMatch.
type matcher struct {
	vm            *VM
	text, pattern string
	captures      []capture
}

// newMatcher takes the text and the pattern from the running native's first two arguments.
func (vm *VM) newMatcher() matcher {
	m := matcher{vm: vm, text: vm.checkString(1), pattern: vm.checkString(2)}
	vm.countSteps(4 + len(m.pattern)/8)
	return m
}

// removeAnchor removes a leading ^ from the pattern, and reports whether there was one.
func (m *matcher) removeAnchor() (isAnchored bool) {
	m.pattern, isAnchored = strings.CutPrefix(m.pattern, "^")
	return isAnchored
}

// findMatch returns the first match that starts at offset or, unless isAnchored, after it.
func (m *matcher) findMatch(offset int, isAnchored bool) (start, end int) {
	for start = offset; start <= len(m.text); start++ {
		m.captures = m.captures[:0]
		end = m.matchPattern(start, m.pattern, 0)
		if end != noMatch || isAnchored {
			return start, end
		}
	}
	return start, noMatch
}

func (m *matcher) matchPattern(offset int, pattern string, depth int) int {
	if depth > maxMatchDepth {
		m.vm.raisef("pattern too complex")
	}
	for offset != noMatch && pattern != "" {
		m.vm.countSteps(1)
		switch {
		case pattern[0] == '(':
			return m.matchCaptureStart(offset, pattern[1:], depth+1)
		case pattern[0] == ')':
			return m.matchCaptureEnd(offset, pattern[1:], depth+1)
		case pattern == "$" && offset == len(m.text):
			return offset
		case pattern == "$":
			return noMatch
		case strings.HasPrefix(pattern, "%b"):
			offset = m.matchBalanced(offset, pattern[2:])
			pattern = pattern[4:]
		case strings.HasPrefix(pattern, "%f"):
			offset, pattern = m.matchFrontier(offset, pattern[2:])
		case len(pattern) > 1 && pattern[0] == '%' && isDigit(pattern[1]):
			offset = m.matchBackReference(offset, int(pattern[1])-'1')
			pattern = pattern[2:]
		default:
			var class string
			class, pattern = m.cutClass(pattern)
			if pattern != "" && strings.IndexByte("?*+-", pattern[0]) >= 0 {
				return m.matchRepetition(offset, class, pattern[0], pattern[1:], depth+1)
			}
			if !m.hasClassAt(offset, class) {
				return noMatch
			}
			offset++
		}
	}
	return offset
}

// matchRepetition matches class, repeated as quantifier says, and then pattern.
func (m *matcher) matchRepetition(offset int, class string, quantifier byte, pattern string, depth int) int {
	if quantifier == '-' {
		for ; ; offset++ {
			if end := m.matchPattern(offset, pattern, depth); end != noMatch || !m.hasClassAt(offset, class) {
				return end
			}
		}
	}
	count := 0
	for (quantifier != '?' || count == 0) && m.hasClassAt(offset+count, class) {
		count++
		m.vm.countSteps(count & 1) // one step for two bytes
	}
	minCount := boolToInt(quantifier == '+')
	for ; count >= minCount; count-- {
		if end := m.matchPattern(offset+count, pattern, depth); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) matchCaptureStart(offset int, pattern string, depth int) int {
	if len(m.captures) == maxCaptures {
		m.vm.raisef("too many captures")
	}
	started := capture{offset, openCapture}
	pattern, isPosition := strings.CutPrefix(pattern, ")")
	if isPosition {
		started.end = positionCapture
	}
	m.captures = append(m.captures, started)
	end := m.matchPattern(offset, pattern, depth)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) matchCaptureEnd(offset int, pattern string, depth int) int {
	index := len(m.captures) - 1
	for index >= 0 && m.captures[index].end != openCapture {
		index--
	}
	if index < 0 {
		m.vm.raisef("invalid pattern capture")
	}
	m.captures[index].end = offset
	end := m.matchPattern(offset, pattern, depth)
	if end == noMatch {
		m.captures[index].end = openCapture
	}
	return end
}

// matchBalanced matches %b. pattern starts with its two delimiters.
func (m *matcher) matchBalanced(offset int, pattern string) int {
	if len(pattern) < 2 {
		m.vm.raisef("unbalanced pattern")
	}
	opener, closer := pattern[0], pattern[1]
	if offset == len(m.text) || m.text[offset] != opener {
		return noMatch
	}
	depth := 1
	for i := offset + 1; i < len(m.text); i++ {
		m.vm.countSteps(i & 1) // one step for two bytes
		switch m.text[i] {
		case closer:
			depth--
			if depth == 0 {
				return i + 1
			}
		case opener:
			depth++
		}
	}
	return noMatch
}

// matchFrontier matches %f. pattern starts with its set, and rest follows that set.
func (m *matcher) matchFrontier(offset int, pattern string) (end int, rest string) {
	if !strings.HasPrefix(pattern, "[") {
		m.vm.raisef("missing '[' after '%%f' in pattern")
	}
	set, rest := m.cutClass(pattern)
	var previous, current byte
	if offset > 0 {
		previous = m.text[offset-1]
	}
	if offset < len(m.text) {
		current = m.text[offset]
	}
	if isInSet(previous, set) || !isInSet(current, set) {
		return noMatch, rest
	}
	return offset, rest
}

// matchBackReference matches the text of the capture at index.
func (m *matcher) matchBackReference(offset, index int) int {
	if index < 0 || index >= len(m.captures) || m.captures[index].end == openCapture {
		m.vm.raisef("invalid capture index")
	}
	captured := m.captures[index]
	m.vm.countSteps(max(captured.end-captured.start, 0) / 64)
	if captured.end == positionCapture || !strings.HasPrefix(m.text[offset:], m.text[captured.start:captured.end]) {
		return noMatch
	}
	return offset + captured.end - captured.start
}

// cutClass splits pattern after its first class: a character, an escape or a set.
func (m *matcher) cutClass(pattern string) (class, rest string) {
	length := 1
	switch pattern[0] {
	case '%':
		length = 2
		if len(pattern) < length {
			m.vm.raisef("malformed pattern (ends with '%%')")
		}
	case '[':
		length += boolToInt(strings.HasPrefix(pattern, "[^"))
		// The first character of a set is literal, even if it is ].
		for isFirst := true; isFirst || length >= len(pattern) || pattern[length] != ']'; isFirst = false {
			if length >= len(pattern) {
				m.vm.raisef("malformed pattern (missing ']')")
			}
			length += 1 + boolToInt(pattern[length] == '%')
		}
		length++
		m.vm.countSteps(length / 8)
	}
	return pattern[:length], pattern[length:]
}

// hasClassAt reports whether the text has a byte at offset that belongs to class.
func (m *matcher) hasClassAt(offset int, class string) bool {
	if offset >= len(m.text) {
		return false
	}
	switch char := m.text[offset]; class[0] {
	case '.':
		return true
	case '%':
		return isInNamedClass(char, class[1])
	case '[':
		m.vm.countSteps(len(class) / 8)
		return isInSet(char, class)
	default:
		return char == class[0]
	}
}

// getCapture returns the capture at index. If the pattern has no captures, index
// 0 is the whole match, from start to end.
func (m *matcher) getCapture(index, start, end int) lua.LValue {
	captured := capture{start, end}
	if index < len(m.captures) {
		captured = m.captures[index]
	} else if index > 0 {
		m.vm.raisef("invalid capture index")
	}
	switch captured.end {
	case openCapture:
		m.vm.raisef("unfinished capture")
	case positionCapture:
		return NewNumber(float64(captured.start + 1))
	}
	return m.vm.newString(m.text[captured.start:captured.end])
}

// pushCaptures pushes the captures of the match from start to end, and returns their number.
func (m *matcher) pushCaptures(start, end int) int {
	count := max(len(m.captures), 1)
	for i := range count {
		m.vm.L.Push(m.getCapture(i, start, end))
	}
	return count
}
