package player

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"tilery/game"
)

var (
	// cellMovePattern matches an optional action, and then two coordinates.
	cellMovePattern = regexp.MustCompile(`^(?:([a-z_]\w*)[\s:]+)?\(?(-?\d+)(?:\s*,\s*|\s+)(-?\d+)\)?$`)
	// numberPattern matches a word that starts with a number.
	numberPattern = regexp.MustCompile(`(^|\s)-?\d`)
)

// parseTypedMoves parses text as [game.ParseMoves] does, or as one move on a cell, such
// as "3 4" or "flag 3 4". The key of an action in spec may replace its name.
func parseTypedMoves(spec *game.Spec, text string) ([]game.Move, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if mainAction := spec.MainAction(); mainAction != nil {
		if groups := cellMovePattern.FindStringSubmatch(text); groups != nil {
			text = fmt.Sprintf("%s:%s,%s", cmp.Or(groups[1], mainAction.Name), groups[2], groups[3])
		} else if numberPattern.MatchString(text) {
			return nil, fmt.Errorf("cannot read %.40q as a cell; type two whole numbers, the column and then the row, as in 3 4", text)
		}
	}
	moves, err := game.ParseMoves(text)
	if err != nil {
		return nil, err
	}
	for index, move := range moves {
		if action := FindAction(spec, move.Action); action != nil {
			moves[index].Action = action.Name
		}
	}
	return moves, nil
}

// FormatActionSyntax returns how action is typed, such as "up" or "flag X Y".
func FormatActionSyntax(action game.Action) string {
	return action.Name + textIf(action.OnCell, " X Y")
}

// DescribeMoveSyntax returns a short explanation of what [Controller.PlayTypedMoves] accepts for spec.
func DescribeMoveSyntax(spec *game.Spec) string {
	var forms []string
	for _, action := range spec.Actions {
		forms = append(forms, FormatActionSyntax(action))
	}
	text := "Moves: " + strings.Join(forms, ", ") + "."
	if mainAction := spec.MainAction(); mainAction != nil {
		return text + " X is the column and Y the row; X Y alone is " + mainAction.Name + "."
	}
	return text + " Add *5 to repeat one."
}
