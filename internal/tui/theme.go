package tui

import "image/color"

// Style holds the colours and attributes of text. If BG has alpha 0, the text
// keeps the background that it is drawn on.
type Style struct {
	FG, BG               color.RGBA
	Bold, Dim, Underline bool
	// Standout requests reverse video on a terminal with too few colours to show BG.
	Standout bool
}

// Theme holds the styles of everything except maps.
type Theme struct {
	// Styles for filled areas. They set both colours.
	Background, Bar, Panel, Selected, Field Style
	// Styles for text on any of those areas.
	Plain, Strong, Muted, Faint, Accent, Key, Success, Warning, Error Style
}

func newTheme() Theme {
	foreground, white, yellow := newColor(0xd5dae5), newColor(0xffffff), newColor(0xf2c46d)
	return Theme{
		Background: Style{FG: foreground, BG: newColor(0x12141c)},
		Bar:        Style{FG: foreground, BG: newColor(0x212636)},
		Panel:      Style{FG: foreground, BG: newColor(0x1a1e2b)},
		Selected:   Style{FG: white, BG: newColor(0x34508c), Bold: true, Standout: true},
		Field:      Style{FG: white, BG: newColor(0x2b3247)},
		Plain:      Style{FG: foreground},
		Strong:     Style{FG: white, Bold: true},
		Muted:      Style{FG: newColor(0x939cb5)},
		Faint:      Style{FG: newColor(0x505977), Dim: true},
		Accent:     Style{FG: newColor(0x7aa9ff), Bold: true},
		Key:        Style{FG: yellow, Bold: true},
		Success:    Style{FG: newColor(0x7fd88f), Bold: true},
		Warning:    Style{FG: yellow},
		Error:      Style{FG: newColor(0xff7b86), Bold: true},
	}
}

func newColor(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}
