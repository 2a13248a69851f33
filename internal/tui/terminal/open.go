package terminal

import (
	"errors"
	"fmt"
	"os"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui/graphics"
)

// openTerminal sets up the process's terminal, with the graphics that the environment asks for.
func openTerminal() (*Terminal, error) {
	protocol, err := selectProtocol(os.Getenv)
	if err != nil {
		return nil, err
	}
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII) // for a character set that tcell lacks
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, fmt.Errorf("cannot use this terminal: %w", err)
	}
	return Open(tty, protocol)
}

// Open sets up the terminal that tty connects to. Unless protocol is [graphics.Text], it first
// probes that terminal; the protocol "auto" uses what the probe finds. Programs use [Run].
func Open(tty tcell.Tty, protocol graphics.Protocol) (*Terminal, error) {
	var probed *connection
	if protocol != graphics.Text {
		probed = newConnection(tty, protocol)
		tty = probed
	}
	device, err := newDevice(tty)
	if err != nil {
		return nil, fmt.Errorf("cannot use this terminal (TERM=%s): %w", os.Getenv("TERM"), err)
	}
	if probed != nil {
		err = probed.runProbe(probeTimeout)
	}
	if err == nil {
		err = device.Init()
	}
	if err != nil {
		if probed != nil && probed.isStarted {
			err = errors.Join(err, probed.Drain(), probed.Stop())
		}
		return nil, fmt.Errorf("cannot use this terminal: %w", err)
	}
	device.EnableMouse()
	device.EnablePaste()
	t := New(device)
	t.connection = probed
	t.updateGraphicsMode()
	return t, nil
}

func newDevice(tty tcell.Tty) (tcell.Screen, error) {
	device, err := tcell.NewTerminfoScreenFromTty(tty)
	if err != nil && os.Getenv("TERM") != "dumb" {
		// A terminal with no terminfo entry, as is common over SSH, almost always emulates xterm.
		xterm, _ := tcell.LookupTerminfo("xterm-256color") // built into tcell
		return tcell.NewTerminfoScreenFromTtyTerminfo(tty, xterm)
	}
	return device, err
}
