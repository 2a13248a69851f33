package player

import (
	"errors"
	"fmt"

	"tilery/game"
	"tilery/game/replay"
)

// incompatibleSave is a saved game whose moves do not replay as they were recorded.
// Its file stays locked until one of its resolutions is applied.
type incompatibleSave struct {
	slot  *saveSlot
	file  SaveFile
	saved *replay.SavedGame
	err   error
}

// saveResolution is one way to proceed from an incompatible save.
type saveResolution struct {
	label string
	// apply returns the session to play, or nil to keep the new game that has already started.
	apply func() (*session, error)
}

func (s *incompatibleSave) describeCause() string {
	if s.saved.SourceHash == s.slot.sourceHash {
		return fmt.Sprintf("Your saved game no longer plays as it did: %v.", s.err)
	}
	return fmt.Sprintf("The level or its rules have changed since you saved this game: %v.", s.err)
}

// listResolutions returns the default resolution first. Only the last one modifies the save file.
func (s *incompatibleSave) listResolutions() []saveResolution {
	resolutions := []saveResolution{{
		label: "Start a new game, and keep the saved one",
		apply: func() (*session, error) {
			s.file.Close()
			return nil, nil
		},
	}}
	if restored, err := s.saved.RestoreSnapshot(s.slot.level); err == nil {
		resolutions = append(resolutions, saveResolution{
			label: fmt.Sprintf("Continue from the old board, as saved at move %d", len(restored.Moves())),
			apply: func() (*session, error) { return s.forkSave(restored, true), nil },
		})
	}
	if difference, ok := errors.AsType[*replay.MismatchError](s.err); ok && difference.MoveNumber > 1 {
		moveCount := difference.MoveNumber - 1
		resolutions = append(resolutions, saveResolution{
			label: fmt.Sprintf("Continue from move %d, the last that plays the same", moveCount),
			apply: func() (*session, error) { return s.continueFromMove(moveCount) },
		})
	}
	return append(resolutions, saveResolution{
		label: "Delete the saved game",
		apply: func() (*session, error) { return nil, s.file.Remove() },
	})
}

func (s *incompatibleSave) continueFromMove(moveCount int) (*session, error) {
	g, err := s.saved.StartGame(s.slot.level)
	if err == nil {
		err = g.RunMoves(s.saved.Moves[:moveCount])
	}
	if err != nil {
		s.file.Close()
		return nil, err
	}
	return s.forkSave(g, false), nil
}

// forkSave continues g, whose moves are a prefix of the saved ones, in a new save file.
func (s *incompatibleSave) forkSave(g *game.Game, fromSnapshot bool) *session {
	s.file.Close()
	s.saved.TruncateMoves(len(g.Moves()))
	s.saved.IsAssisted = true
	s.saved.IsDiverged = fromSnapshot
	return s.slot.continueGame(g, s.saved, s.slot.store.NewSave(s.slot.key), fromSnapshot)
}

// promptForResolution opens a dialog that asks the player how to proceed from save.
func promptForResolution(page *playPage, save *incompatibleSave) {
	resolutions := save.listResolutions()
	dialog := &ChoiceDialog{Title: "Your saved game", Text: save.describeCause()}
	for _, resolution := range resolutions {
		dialog.Choices = append(dialog.Choices, resolution.label)
	}
	dialog.Choose = func(index int) {
		page.controller.dialog = nil
		resolved, err := resolutions[index].apply()
		if resolved != nil {
			page.setSession(resolved)
		}
		page.reportError(err)
	}
	page.controller.dialog = dialog
}
