package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openStringLibrary() {
	library := vm.registerLibrary("string", map[string]native{
		"byte":    (*VM).stringByte,
		"char":    (*VM).stringChar,
		"find":    func(vm *VM) int { return vm.searchString(true) },
		"format":  (*VM).stringFormat,
		"gmatch":  (*VM).stringGmatch,
		"gsub":    (*VM).stringGsub,
		"len":     func(vm *VM) int { return vm.pushNumber(float64(len(vm.checkString(1)))) },
		"lower":   func(vm *VM) int { return vm.transformBytes(func(bytes []byte) { flipCase(bytes, 'A') }) },
		"match":   func(vm *VM) int { return vm.searchString(false) },
		"rep":     (*VM).stringRep,
		"reverse": func(vm *VM) int { return vm.transformBytes(slices.Reverse) },
		"sub":     (*VM).stringSub,
		"upper":   func(vm *VM) int { return vm.transformBytes(func(bytes []byte) { flipCase(bytes, 'a') }) },
	})
	metatable := vm.L.CreateTable(0, 8)
	metatable.RawSetString("__index", library)
	// Without these metamethods, gopher-lua would parse a string operand as a Go literal.
	for event, operator := range map[string]func(x, y float64) float64{
		"__add": func(x, y float64) float64 { return x + y },
		"__sub": func(x, y float64) float64 { return x - y },
		"__mul": func(x, y float64) float64 { return x * y },
		"__div": func(x, y float64) float64 { return x / y },
		"__unm": func(x, _ float64) float64 { return -x },
	} {
		metatable.RawSetString(event, newSharedFunction(func(vm *VM) int {
			vm.L.Push(NewNumber(0)) // a second operand for __unm
			return vm.applyArithmetic(event, operator)
		}))
	}
	vm.L.SetMetatable(lua.LString(""), metatable)
}

// resolveIndex converts a negative index, which counts from the end of text, to a positive one.
func resolveIndex(text string, index int) int {
	if index < 0 {
		return max(len(text)+index+1, 0)
	}
	return index
}

// sliceString returns the bytes of text from the Lua index first to last, inclusive.
func sliceString(text string, first, last int) string {
	first = max(resolveIndex(text, first), 1)
	last = min(resolveIndex(text, last), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func (vm *VM) stringSub() int {
	substring := sliceString(vm.checkString(1), vm.checkInt(2), vm.checkOptionalInt(3, -1))
	return vm.pushValues(vm.newString(substring))
}

func (vm *VM) stringByte() int {
	text, first := vm.checkString(1), vm.checkOptionalInt(2, 1)
	text = sliceString(text, first, vm.checkOptionalInt(3, first))
	if len(text) > maxResults {
		vm.raisef("string slice too long")
	}
	vm.countSteps(1 + len(text))
	for i := range len(text) {
		vm.pushNumber(float64(text[i]))
	}
	return len(text)
}

func (vm *VM) stringChar() int {
	bytes := make([]byte, vm.L.GetTop())
	vm.countSteps(len(bytes))
	for i := range bytes {
		code := vm.checkInt(i + 1)
		if code < 0 || code > 255 {
			vm.raiseArgumentError(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return vm.pushValues(vm.newString(string(bytes)))
}

// transformBytes pushes a copy of the first argument that transform has modified.
func (vm *VM) transformBytes(transform func([]byte)) int {
	text := vm.checkString(1)
	vm.countSteps(len(text) / 16)
	vm.countStringBytes(len(text), len(text))
	bytes := []byte(text)
	transform(bytes)
	return vm.pushValues(lua.LString(bytes))
}

// flipCase changes the case of the 26 ASCII letters from firstLetter, which is 'a' or 'A'.
func flipCase(bytes []byte, firstLetter byte) {
	for i, char := range bytes {
		if char-firstLetter < 26 {
			bytes[i] ^= caseBit
		}
	}
}

func (vm *VM) stringRep() int {
	text := vm.checkString(1)
	count := min(max(vm.checkInt(2), 0), maxStringBytes+1)
	vm.countStringBytes(len(text)*count, len(text)*count)
	return vm.pushValues(lua.LString(strings.Repeat(text, count)))
}

// searchString implements string.find if isFind is set, and otherwise string.match.
func (vm *VM) searchString(isFind bool) int {
	m := vm.newMatcher()
	offset := min(max(resolveIndex(m.text, vm.checkOptionalInt(3, 1))-1, 0), len(m.text))
	isPlain := isFind && (lua.LVAsBool(vm.Argument(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-"))
	if isPlain {
		return vm.findSubstring(m.text, m.pattern, offset)
	}
	isAnchored := m.removeAnchor()
	start, end := m.findMatch(offset, isAnchored)
	switch {
	case end == noMatch:
		return vm.pushValues(lua.LNil)
	case !isFind:
		return m.pushCaptures(start, end)
	}
	resultCount := vm.pushValues(NewNumber(float64(start+1)), NewNumber(float64(end)))
	if len(m.captures) > 0 {
		resultCount += m.pushCaptures(start, end)
	}
	return resultCount
}

// findSubstring pushes the results of string.find for a plain search from offset.
func (vm *VM) findSubstring(text, substring string, offset int) int {
	distance := strings.Index(text[offset:], substring)
	if distance < 0 {
		vm.countSteps((len(text) - offset) / 16)
		return vm.pushValues(lua.LNil)
	}
	vm.countSteps(distance / 16)
	start := offset + distance
	return vm.pushValues(NewNumber(float64(start+1)), NewNumber(float64(start+len(substring))))
}

func (vm *VM) stringGmatch() int {
	m := vm.newMatcher()
	offset := 0
	return vm.pushValues(vm.newNativeClosure(func(vm *VM) int {
		if name, isFrozen := vm.FrozenName(vm.machine.CurrentFrame().Function()); isFrozen {
			vm.raiseFrozenError("the iterator '" + name + "'")
		}
		start, end := m.findMatch(offset, false)
		if end == noMatch {
			return 0
		}
		offset = max(end, start+1)
		return m.pushCaptures(start, end)
	}, vm.Argument(1), vm.Argument(2)))
}

func (vm *VM) stringGsub() int {
	m := vm.newMatcher()
	replacement := vm.Argument(3)
	maxCount := vm.checkOptionalInt(4, len(m.text)+1)
	if !lua.LVCanConvToString(replacement) && replacement.Type() != lua.LTTable && replacement.Type() != lua.LTFunction {
		vm.raiseArgumentError(3, "string/function/table expected")
	}
	isAnchored := m.removeAnchor()
	if isAnchored {
		maxCount = min(maxCount, 1)
	}
	builder := stringBuilder{vm: vm}
	count, copiedLength := 0, 0
	for offset := 0; count < maxCount; count++ {
		start, end := m.findMatch(offset, isAnchored)
		if end == noMatch {
			break
		}
		builder.appendString(m.text[copiedLength:start])
		if template, isString := coerceToString(replacement); isString {
			m.expandTemplate(&builder, template, start, end)
		} else {
			builder.appendString(m.lookUpReplacement(replacement, start, end))
		}
		copiedLength = end
		offset = max(end, start+1)
	}
	builder.appendString(m.text[copiedLength:])
	return vm.pushValues(builder.takeString(), NewNumber(float64(count)))
}

// expandTemplate appends template to builder, with %0 to %9 replaced from the
// match from start to end.
func (m *matcher) expandTemplate(builder *stringBuilder, template string, start, end int) {
	for {
		literal, rest, found := strings.Cut(template, "%")
		builder.appendString(literal)
		switch {
		case !found:
			return
		case rest == "":
			m.vm.raisef("invalid use of '%%' in replacement string")
		case rest[0] == '0':
			builder.appendString(m.text[start:end])
		case isDigit(rest[0]):
			builder.appendString(ToString(m.getCapture(int(rest[0]-'1'), start, end)))
		default:
			builder.appendString(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUpReplacement returns the text that replacement, a table or a function,
// gives for the match from start to end.
func (m *matcher) lookUpReplacement(replacement lua.LValue, start, end int) string {
	state := m.vm.L
	if replacement.Type() == lua.LTTable {
		state.Push(state.GetTable(replacement, m.getCapture(0, start, end)))
	} else {
		state.Push(replacement)
		state.Call(m.pushCaptures(start, end), 1)
	}
	value := state.Get(-1)
	state.Pop(1)
	if lua.LVIsFalse(value) {
		return m.text[start:end]
	}
	text, isString := coerceToString(value)
	if !isString {
		m.vm.raisef("invalid replacement value (a %s)", value.Type())
	}
	return text
}
