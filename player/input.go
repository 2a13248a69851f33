package player

import (
	"strconv"
	"strings"

	"tilery/game"
	"tilery/internal/keys"
	"tilery/tilemap"
)

// fastCursorStep is how many cells Shift and an arrow key move the cursor, in a game without walking.
const fastCursorStep = 5

// handleGameKey handles a key that no command is bound to.
func handleGameKey(page *playPage, key string) {
	if page.playback != nil {
		return
	}
	if question := page.game().Question(); question != nil {
		choice, err := strconv.Atoi(key)
		if err == nil && choice >= 1 && choice <= len(question.Choices) {
			page.controller.AnswerQuestion(choice)
		}
		return
	}
	spec := page.game().Spec()
	baseKey, hasShift := strings.CutPrefix(key, "shift+")
	step, isDirection := keys.ParseDirection(baseKey)
	action := findActionByKey(spec, key)
	switch {
	case action != nil:
	case isDirection && spec.HasWalkActions() && !hasShift:
		action = findActionByStep(spec, step)
	case isDirection && !spec.HasWalkActions() && hasShift:
		page.moveCursorTo(page.cursor.Add(step.Mul(fastCursorStep)))
	case isDirection:
		page.moveCursorTo(page.cursor.Add(step))
	case key == "enter":
		action = spec.MainAction()
	default:
		return
	}
	page.cameraFollows = true
	if action != nil {
		page.playAction(action)
	}
}

func handleGamePointer(page *playPage, event PointerEvent) {
	if page.playback != nil || page.isSuspended() || !page.game().Map().Contains(event.Cell) {
		return
	}
	spec := page.game().Spec()
	isLeftButton := event.Button == "left"
	action := findActionByButton(spec, event.Button)
	if action == nil && isLeftButton && !spec.HasWalkActions() {
		action = spec.MainAction()
	}
	if selected := findActionByName(spec, event.ActionName); selected != nil && selected.OnCell {
		action = selected
	}
	previousCursor := page.cursor
	if spec.MainAction() != nil {
		page.cursor = event.Cell
		// A camera that followed the cursor would scroll the board under the pointer.
		page.cameraFollows = page.cameraFollows && spec.HasWalkActions()
	}
	switch {
	case event.Action == PointerPress && action != nil:
		page.playAction(action)
	case event.Action == PointerPress && isLeftButton:
		startWalk(page, event.Cell, event.Viewport)
	case event.Action == PointerDrag && action != nil && action.OnCell && DrawsOnDrag(spec):
		for cell := range tilemap.IterateLine(previousCursor, event.Cell) {
			page.cursor = cell
			if cell != previousCursor && !page.isSuspended() {
				page.playAction(action)
			}
		}
	}
}

// DrawsOnDrag reports whether a drag plays an action on each cell that it crosses. It does
// in a game with ticks, such as Life. In a puzzle that would be an accident.
func DrawsOnDrag(spec *game.Spec) bool {
	return spec.Tick != nil && !spec.HasWalkActions() && spec.MainAction() != nil
}
