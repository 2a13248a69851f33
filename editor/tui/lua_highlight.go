package tui

import (
	"regexp"
	"slices"

	"tilery/internal/tui"
)

// luaTokenPattern has one group each for comments, strings, keywords, the API's globals and numbers.
var luaTokenPattern = regexp.MustCompile(`(?s)(--\[=*\[.*?(?:\]=*\]|$)|--[^\n]*)` +
	`|("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\[=*\[.*?(?:\]=*\]|$))` +
	`|\b(and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while)\b` +
	`|\b(map|game|state|params|event)\b` +
	`|\b(\d[\w.]*)`)

// computeTextStyles returns a style for each byte of text, and one for its end. Only Lua is highlighted.
func computeTextStyles(text string, isLua bool, theme *tui.Theme) []*tui.Style {
	styles := slices.Repeat([]*tui.Style{&theme.Plain}, len(text)+1)
	if !isLua {
		return styles
	}
	styleByGroup := []*tui.Style{&theme.Muted, {FG: theme.Success.FG}, &theme.Accent, &theme.Strong, &theme.Warning}
	for _, match := range luaTokenPattern.FindAllStringSubmatchIndex(text, -1) {
		for group, style := range styleByGroup {
			start, end := match[2*group+2], match[2*group+3]
			for offset := start; offset < end; offset++ {
				styles[offset] = style
			}
		}
	}
	return styles
}
