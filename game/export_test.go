package game

// SetMaxHistoryBytes lowers the history's limit, so that a test reaches it in a few turns.
func (g *Game) SetMaxHistoryBytes(maxBytes int) { g.history.maxBytes = maxBytes }

// UndoBytes returns the size of the undo stack and the journal.
func (g *Game) UndoBytes() int { return g.journal.EstimateBytes() + g.history.undoStackBytes }
