package player

import (
	"cmp"
	"slices"

	"tilery/game"
	"tilery/internal/keys"
	"tilery/tilemap"
)

// FindAction returns the action of spec whose name, or else whose key, is word. It returns nil if there is none.
func FindAction(spec *game.Spec, word string) *game.Action {
	return cmp.Or(findActionByName(spec, word), findActionByKey(spec, word))
}

func findActionByName(spec *game.Spec, name string) *game.Action {
	return findFirstAction(spec, func(action game.Action) bool { return action.Name == name })
}

func findActionByKey(spec *game.Spec, key string) *game.Action {
	return findFirstAction(spec, func(action game.Action) bool { return action.Key != "" && keys.NormalizeName(action.Key) == key })
}

func findActionByButton(spec *game.Spec, button string) *game.Action {
	return findFirstAction(spec, func(action game.Action) bool { return action.Mouse != "" && action.Mouse == button })
}

func findActionByStep(spec *game.Spec, step tilemap.Point) *game.Action {
	return findFirstAction(spec, func(action game.Action) bool { return action.Step == step })
}

func findFirstAction(spec *game.Spec, matches func(game.Action) bool) *game.Action {
	index := slices.IndexFunc(spec.Actions, matches)
	if index < 0 {
		return nil
	}
	return &spec.Actions[index]
}

// isWalkAction reports whether action is one of up, down, left and right.
func isWalkAction(action game.Action) bool { return action.Step != tilemap.Point{} }
