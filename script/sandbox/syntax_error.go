package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strings"

	"github.com/yuin/gopher-lua/parse"
)

// explainSyntaxError converts err, from parsing text, to an error with a
// position and with advice for a newcomer to Lua.
func (s Source) explainSyntaxError(err error, text string) error {
	parseErr, isParseErr := errors.AsType[*parse.Error](err)
	if !isParseErr {
		return s.newError(1, "%v", err)
	}
	message := strings.ToLower(strings.Replace(parseErr.Message, "parse error", "syntax error", 1))
	lines := strings.Split(strings.TrimRight(text, " \t\r\n"), "\n")
	line, token := parseErr.Pos.Line, parseErr.Token
	isNonASCIIToken := token > "\x7f" && len(token) < 3
	switch {
	case line == parse.EOF && message == "syntax error":
		return s.newError(len(lines), "syntax error at the end of the script; is an 'end' or a bracket missing%s?", s.describeUnclosedFunction(lines))
	case line == parse.EOF:
		return s.newError(len(lines), "%s at the end of the script", message)
	case message == "unterminated string": // The lexer detects this on the next line.
		line--
	case isNonASCIIToken && !strings.HasPrefix(message, "syntax"):
		return s.newError(line, `outside strings and comments, Lua takes only ASCII; is there a curly quote in place of "?`)
	}
	contextEnd := min(line, len(lines))
	context := strings.Join(lines[max(contextEnd-2, 0):contextEnd], "\n")
	return s.newError(line, "%s near '%.40s'%s", message, token, findForeignSyntaxHint(token, context))
}

// describeUnclosedFunction returns a phrase that names the last unindented
// function before which lines still parse, or "" if there is none.
func (s Source) describeUnclosedFunction(lines []string) string {
	var functionIndexes []int
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimPrefix(line, "local "), "function ") {
			functionIndexes = append(functionIndexes, i)
		}
	}
	validCount := sort.Search(len(functionIndexes), func(i int) bool {
		prefix := strings.Join(lines[:functionIndexes[i]], "\n")
		_, err := parse.Parse(strings.NewReader(prefix), "")
		return err != nil
	})
	if validCount == 0 {
		return ""
	}
	return fmt.Sprintf(" in or after the function on line %d", s.toFileLine(functionIndexes[validCount-1]+1))
}

// findForeignSyntaxHint returns a suffix for the error at token if context, the
// lines that lead up to it, uses the syntax of another language. Otherwise it returns "".
func findForeignSyntaxHint(token, context string) string {
	for _, rule := range []struct{ tokenPattern, contextPattern, hint string }{
		{`!`, ``, "Lua writes 'not' and '~='"},
		{`[&|]`, ``, "Lua writes 'and' and 'or'"},
		{`/`, `//`, "a comment starts with --, and integer division is math.floor(a / b)"},
		{`[-+*/=]|\.\.`, `([-+*/]|\.\.)=|\+\+`, "Lua has no += or ++; write n = n + 1"},
		{`=`, `\b(if|elseif|while|until)\b`, "to compare, write =="},
		{`.*`, `\bcontinue\s`, "Lua has no continue; put the rest of the loop in an if"},
	} {
		matchesToken := regexp.MustCompile(`^(` + rule.tokenPattern + `)$`).MatchString(token)
		if matchesToken && regexp.MustCompile(rule.contextPattern).MatchString(context) {
			return "; " + rule.hint
		}
	}
	return ""
}
