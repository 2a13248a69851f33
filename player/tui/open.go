// Package tui is the full-screen terminal front end of [player.Controller]. It
// draws the controller's view, and forwards input to it. It has no play logic, and
// must not import the editor.
package tui

import (
	"errors"
	"fmt"

	"tilery/internal/tui"
	"tilery/internal/tui/terminal"
	"tilery/player"
	"tilery/player/store"
)

// Run takes over the terminal, and plays level as [Open] does until the player quits.
func Run(level string, options player.Options) error {
	err := terminal.Run(func(screen *tui.Screen) error { return Open(screen, level, options) })
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; to play without one, add --plain", err)
	}
	return err
}

// Open pushes a page that plays level, which is anything that [store.Locate] accepts.
// It sets the Scheduler, ReadSource, FitsPage and ViewCommands of options. A nil Store means the user's default one.
func Open(screen *tui.Screen, level string, options player.Options) error {
	target, err := store.Locate(level)
	if err != nil {
		return err
	}
	if options.Store == nil {
		options.Store = store.NewDefault()
	}
	p := newPage(screen, target.Pack)
	p.controller, err = player.Open(target, p.completeOptions(options))
	if err != nil {
		return err
	}
	screen.PushPage(p)
	p.syncWithController()
	return nil
}
