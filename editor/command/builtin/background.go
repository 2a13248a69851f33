package builtin

import (
	"errors"

	"tilery/editor/command"
	"tilery/editor/diagnostics"
	"tilery/editor/workspace"
	"tilery/internal/diag"
)

const (
	// dependencyPollInterval is the number of ticks between polls of the tileset and the rules.
	dependencyPollInterval = 8
	// checkDelay is the number of ticks without a user action before a check starts.
	checkDelay = 2
)

// BackgroundTasks is the periodic work between user actions: it polls the open files, keeps
// the check, the analysis and the differences up to date, and reports what the user needs to know. The zero value is ready to use.
type BackgroundTasks struct {
	tickCount          int
	idleTickCount      int
	isPauseNoticeShown bool
}

// NoteUserAction postpones the next check.
func (t *BackgroundTasks) NoteUserAction() { t.idleTickCount = 0 }

// RunTick does the work of one tick. It may open a dialog.
func (t *BackgroundTasks) RunTick(c *command.Context) {
	t.tickCount++
	t.idleTickCount++
	t.refreshDifferences(c)
	if c.Toolbox.IsButtonDown() {
		return
	}
	reportLogErrors(c)
	// The other maps are polled in rotation, so the cost does not depend on the number of tabs.
	current, buffers := c.Workspace.Current(), c.Workspace.Buffers()
	for _, buffer := range []*workspace.Buffer{current, buffers[t.tickCount%len(buffers)]} {
		if isChanged, err := pollMapFile(c, buffer); isChanged {
			c.ReportError(err)
			return
		}
	}
	if t.tickCount%dependencyPollInterval == 0 {
		_ = pollTileset(c, current) // the check reports a broken tileset
		current.PollRules()
	}
	if t.idleTickCount >= checkDelay {
		t.refreshCheck(c)
		c.Analyzer.RefreshAnalysis()
	}
}

// refreshDifferences waits for a pause on a large map, because a comparison starts with a copy of the map.
func (t *BackgroundTasks) refreshDifferences(c *command.Context) {
	size := c.Workspace.Current().Map().Size()
	isUserIdle := t.idleTickCount >= checkDelay && !c.Toolbox.IsButtonDown()
	if isUserIdle || size.X*size.Y <= diagnostics.MaxAutomaticCells {
		c.Comparer.RefreshDifferences()
	}
}

// reportLogErrors does not replace an error in the status, which is the more urgent one.
func reportLogErrors(c *command.Context) {
	for _, buffer := range c.Workspace.Buffers() {
		if err := buffer.TakeLogError(); !c.Status.IsError {
			c.ReportError(err)
		}
	}
}

func (t *BackgroundTasks) refreshCheck(c *command.Context) {
	c.Checker.RefreshReport()
	isPaused := c.Checker.Report().State == diagnostics.Paused && !c.Checker.IsCheckRequested()
	if isPaused && !t.isPauseNoticeShown && c.Status.Text == "" {
		t.isPauseNoticeShown = true
		c.SetStatusf("Above 1024×1024 cells, problems and the overlay do not follow your edits. %s brings them up to date", formatKey(c, "problems"))
	}
}

// pollMapFile reports a reload of buffer, or prompts for a conflict. isChanged is true if its
// file has changed, also when that gives an error.
func pollMapFile(c *command.Context, buffer *workspace.Buffer) (isChanged bool, err error) {
	isReloaded, err := buffer.PollFile()
	if conflict, ok := errors.AsType[*workspace.ConflictError](err); ok {
		promptForConflict(c, conflict, doNothing)
		return true, nil
	}
	if isReloaded {
		c.SetStatusf("%s changed on disk, and was reloaded", buffer.Name())
	}
	return isReloaded || err != nil, err
}

func pollTileset(c *command.Context, buffer *workspace.Buffer) error {
	lostTileCount, lostSheetCount, err := buffer.PollTileset()
	loss := diag.FormatCount(lostTileCount, "tile")
	if lostSheetCount > 0 {
		loss = diag.FormatCount(lostSheetCount, "sheet")
	}
	if lostTileCount > 0 || lostSheetCount > 0 {
		c.SetStatusf("The tileset lost %s that %s uses; save to keep the map's own copy", loss, buffer.Name())
	}
	return err
}
