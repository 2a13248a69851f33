package mapfile

import (
	"errors"

	"tilery/internal/diag"
	"tilery/internal/yamldoc"
)

// TitleScreen is the screen at which a pack opens. It shows the pack's name and author, and Text.
type TitleScreen struct{ Text string }

// Ending is the page that follows a win of a pack's last level.
type Ending struct{ Title, Text string }

// readOptionalValue returns the value of entry, as readValue reads it. A value that is absent, invalid or
// has an unknown key gives the zero value and at most a warning in r, because a file may use the key for its own data.
func readOptionalValue[T any](r *yamldoc.Reader, entry yamldoc.Entry, readValue func(*yamldoc.Reader, yamldoc.Entry) T) T {
	var zero T
	if entry.Value == nil {
		return zero
	}
	var valueReader yamldoc.Reader
	value := readValue(&valueReader, entry)
	if sourceErr, ok := errors.AsType[*diag.Error](valueReader.Err); ok {
		valueReader.UnknownKeys = append(valueReader.UnknownKeys, sourceErr)
	}
	if len(valueReader.UnknownKeys) > 0 {
		r.UnknownKeys = append(r.UnknownKeys, valueReader.UnknownKeys...)
		return zero
	}
	return value
}

func readTitleScreen(r *yamldoc.Reader, entry yamldoc.Entry) *TitleScreen {
	return &TitleScreen{Text: r.ReadString(r.ReadRecord(entry, "text").Entry("text"))}
}

func readEnding(r *yamldoc.Reader, entry yamldoc.Entry) *Ending {
	record := r.ReadRecord(entry, "title", "text")
	return &Ending{Title: r.ReadString(record.Entry("title")), Text: r.ReadString(record.Entry("text"))}
}
