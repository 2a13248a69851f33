// Package grid reads and writes plain text, with one character per cell, and CSV, with one
// field per cell. It may not import convert, and reads and writes no file.
package grid

import (
	"fmt"
	"regexp"
	"strings"

	"tilery/tilemap/convert/exchange"
)

// The keys under a map's `foreign:`.
const (
	textFormatKey  = "text" // the symbols that the map was imported with
	csvFormatKey   = "csv"
	addedPlayerKey = "added_player" // the position of a player that the source did not have
)

var legendEntryPattern = regexp.MustCompile(`^(.[^=]*)=([^,]*)(?:,|$)`)

// legendEntry maps a symbol to a stack of tiles, from the bottom up. The stack may be empty.
type legendEntry struct {
	symbol    string
	tileNames []string
}

// topTileName returns the last of tileNames, or "" if the entry is an empty cell.
func (e legendEntry) topTileName() string {
	if len(e.tileNames) == 0 {
		return ""
	}
	return e.tileNames[len(e.tileNames)-1]
}

// parseLegend reads the values of --legend. Each is a comma-separated list of entries
// such as "#=wall" and "@=grass+player".
func parseLegend(values []string) (legend []legendEntry, err error) {
	for _, remaining := range values {
		for remaining != "" {
			match := legendEntryPattern.FindStringSubmatch(remaining)
			if match == nil {
				return nil, fmt.Errorf("the legend %.40q must have the form SYMBOL=TILE, as in '#=wall,@=floor+player'", remaining)
			}
			entry := legendEntry{symbol: match[1]}
			if trimmed := strings.TrimSpace(entry.symbol); trimmed != "" {
				entry.symbol = trimmed
			}
			for field := range strings.SplitSeq(match[2], "+") {
				if name := exchange.MakeLabel(field, ""); name != "" {
					entry.tileNames = append(entry.tileNames, name)
				}
			}
			legend = append(legend, entry)
			remaining = remaining[len(match[0]):]
		}
	}
	return legend, nil
}
