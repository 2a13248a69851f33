package pixel

import (
	"encoding/json/v2"
	"errors"
	"time"
	"unicode/utf8"

	"tilery/tilemap"
)

// draftVersion is the version of the draft format that is written, and the only one that is read.
const draftVersion = 1

// draft is the JSON form of a sprite that has not been applied, for crash recovery.
type draft struct {
	Version int                      `json:"version"`
	Target  Target                   `json:"target"`
	Palette map[string]tilemap.Color `json:"palette"`
	Frames  []draftFrame             `json:"frames"`
}

type draftFrame struct {
	Rows         []string `json:"rows"`
	Milliseconds int64    `json:"ms"`
}

// EncodeDraft returns target and the text sprite as the content of a recovery log.
func EncodeDraft(target Target, sprite *tilemap.Sprite) ([]byte, error) {
	encoded := draft{Version: draftVersion, Target: target, Palette: map[string]tilemap.Color{}}
	for symbol, name := range sprite.Palette {
		encoded.Palette[string(symbol)] = name
	}
	for _, source := range sprite.Frames {
		encoded.Frames = append(encoded.Frames, draftFrame{source.Rows, source.Duration.Milliseconds()})
	}
	return json.Marshal(encoded)
}

// DecodeDraft is the inverse of [EncodeDraft].
func DecodeDraft(content []byte) (Target, Art, error) {
	errUnreadable := errors.New("the recovery file is damaged, or is from a newer Tilery")
	var decoded draft
	err := json.Unmarshal(content, &decoded)
	hasValidCount := len(decoded.Frames) > 0 && len(decoded.Frames) <= tilemap.MaxSpriteFrames
	if err != nil || decoded.Version != draftVersion || decoded.Target.TileName == "" || !hasValidCount {
		return Target{}, Art{}, errUnreadable
	}
	sprite := tilemap.Sprite{Palette: tilemap.Palette{}}
	for key, name := range decoded.Palette {
		symbol, _ := utf8.DecodeRuneInString(key)
		sprite.Palette[symbol] = name
	}
	art := Art{Palette: sprite.Palette}
	for i, source := range decoded.Frames {
		sprite.Frames = append(sprite.Frames, tilemap.Frame{Rows: source.Rows})
		duration := time.Duration(source.Milliseconds) * time.Millisecond
		if checkSize(sprite.Frames[i].TextSize(), len(decoded.Frames)) != nil || duration < 0 || duration > maxFrameDuration {
			return Target{}, Art{}, errUnreadable
		}
		loaded, _ := sprite.LoadFrame(i) // only a sheet cell can fail
		art.Frames = append(art.Frames, ArtFrame{loaded.NRGBA, duration, source.Rows})
	}
	return decoded.Target, art, nil
}
