package script

import (
	"regexp"
	"strings"
)

// addErrorHint appends the usual cause of a Lua run-time error to its message.
func addErrorHint(message string) string {
	if prefix, isNilValue := strings.CutSuffix(message, "' (a nil value)"); isNilValue {
		_, globalName, _ := strings.Cut(prefix, "global '")
		if explanation := explainExcludedGlobal(globalName); explanation != "" {
			return message + explanation
		}
	}
	for _, rule := range []struct{ pattern, hint string }{
		{`global 'event' \(a nil`, "event exists only while a cell's script runs"},
		{`field 'unpack' \(a nil`, "in Lua 5.1 it is unpack, not table.unpack"},
		{`^attempt to call a table value`, "to loop over a table, use pairs or ipairs"},
		{`'i?pairs' \(table expected, got userdata`, "to loop over cells, use map.each(region) or path:each()"},
		{`'i?pairs' \(table expected, got function`, "an iterator needs no pairs, as in: for x, y in map.each(what)"},
		{`^attempt to index .*a number value`, "a cell is two numbers, as in: local x, y = map.find(what)"},
		{`^attempt to perform arithmetic on a string`, "strings are joined with .."},
		{`^cannot change 'state[.'\[]`, "this `state` is a local of the file, which hides the game's; remove that local"},
	} {
		if regexp.MustCompile(rule.pattern).MatchString(message) {
			return message + "; " + rule.hint
		}
	}
	return message
}
