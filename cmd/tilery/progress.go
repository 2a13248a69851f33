package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"tilery/internal/diag"
)

// progressLine shows the current task and the elapsed time on the last line of standard error,
// if that is a terminal. A command that ends within a quarter of a second shows nothing.
type progressLine struct {
	mutex     sync.Mutex
	started   sync.Once
	task      []any
	isVisible bool
}

// setTask sets the task's description, formatted as by [fmt.Sprint]. With no arguments, it clears the line.
func (m *progressLine) setTask(description ...any) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.task = description
	if description == nil {
		m.clearLine()
		return
	}
	m.started.Do(func() {
		go func(startTime time.Time) {
			for range time.Tick(time.Second / 4) {
				m.drawLine(time.Since(startTime))
			}
		}(time.Now())
	})
}

func (m *progressLine) drawLine(elapsed time.Duration) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 1 && m.task != nil {
		line := fmt.Sprintf("%s, %s", fmt.Sprint(m.task...), elapsed.Truncate(time.Second))
		fmt.Fprintf(os.Stderr, "\r\x1b[K%.*s", width-1, diag.SanitizeLine(line))
		m.isVisible = true
	}
}

func (m *progressLine) clearLine() {
	if m.isVisible {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		m.isVisible = false
	}
}
