package replay_test

import (
	"maps"
	"os"
	"testing"
	"time"

	"tilery/game/replay"
	"tilery/internal/must"
)

func TestVersion1RecordsOpen(t *testing.T) {
	data := must.Get(os.ReadFile("testdata/records.yaml"))(t)
	slot := replay.Slot{Level: "minesweeper/beginner", Params: map[string]any{"mines": 12.0}}
	actual := must.Get(replay.DecodeRecords("", data))(t).Get(slot)
	expected := replay.SlotRecord{WinCount: 2, BestMoveCount: 17, BestTime: 9500 * time.Millisecond, SourceHash: "abc"}
	if actual != expected {
		t.Errorf("got %+v, expected %+v", actual, expected)
	}
}

// FuzzRecords checks that rewriting any readable records file preserves every record.
func FuzzRecords(f *testing.F) {
	f.Add(must.Get(os.ReadFile("testdata/records.yaml"))(f))
	f.Add([]byte("version: 1\nlevels:\n"))
	f.Add([]byte("levels: [{level: a, milliseconds: 9000000000000000}, {level: b, moves: -1}]"))
	f.Add([]byte(`levels: [{level: "a \"b\"\t\e\u2028é💣\\", wins: 1, tiles: 0123}, {level: 7, milliseconds: 12}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, err := replay.DecodeRecords("", data)
		if err != nil {
			if records != nil {
				t.Errorf("got the records %v with the error %v", records, err)
			}
			return
		}
		encoded := records.Encode()
		if decoded, err := replay.DecodeRecords("", encoded); err != nil || !maps.Equal(decoded, records) {
			t.Errorf("got %v and the error %v, expected %v, from\n%s", decoded, err, records, encoded)
		}
	})
}
