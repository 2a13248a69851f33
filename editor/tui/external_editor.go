package tui

import (
	"errors"
	"fmt"
	"time"

	"tilery/internal/tui/externaleditor"
	"tilery/tilemap/mapfile"
)

// externalPollInterval is how often the file of a detached editor is read.
const externalPollInterval = 250 * time.Millisecond

// runExternalEditor lets the user edit the text in $EDITOR. If that command exits
// at once, its file is polled for as long as the dialog is open.
func (d *textDialog) runExternalEditor() error {
	extension := ".txt"
	if d.model.CheckSyntax != nil {
		extension = ".lua"
	}
	d.saveText()
	session, err := externaleditor.NewSession(d.area.Text(), extension)
	if err != nil {
		return err
	}
	editorErr := session.RunEditor(d.page.screen)
	if session.IsDetached() {
		d.detachedSessions = append(d.detachedSessions, session)
		d.pollDetachedSessions()
		return nil
	}
	// What the editor saved is loaded even if it then failed, as after a hang-up.
	if err := d.loadExternalChanges(session); err != nil {
		return errors.Join(editorErr, err)
	}
	return errors.Join(editorErr, session.Close())
}

// loadExternalChanges replaces the text, as an undo step, if the file of session has changed.
func (d *textDialog) loadExternalChanges(session *externaleditor.Session) error {
	contents, isChanged, err := session.ReadChanges()
	if err != nil || !isChanged {
		return err
	}
	text, err := mapfile.DecodeText(session.Path(), contents)
	if err != nil {
		return fmt.Errorf("your text is kept in %w", err)
	}
	d.area.ReplaceText(text)
	return nil
}

func (d *textDialog) pollDetachedSessions() {
	d.editText(d.loadDetachedChanges)
	d.pollTimer.ScheduleTask(d.page.screen, externalPollInterval, d.pollDetachedSessions)
}

func (d *textDialog) loadDetachedChanges() {
	for _, session := range d.detachedSessions {
		if err := d.loadExternalChanges(session); err != nil {
			d.externalErr = err
		}
	}
}
