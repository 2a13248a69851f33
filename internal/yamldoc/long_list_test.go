package yamldoc_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/internal/yamldoc"
)

// formatLazyList prints a list of 200 lazy maps. The middle one has value, and the others have a number.
func formatLazyList(value any) (string, error) {
	entries := make([]yamldoc.Entry, 200)
	for index := range entries {
		itemValue := any(map[string]any{"padding": strings.Repeat("x", 900), "index": float64(index)})
		if index == len(entries)/2 {
			itemValue = value
		}
		entries[index].Value = yamldoc.NewLazyMap(func() *yamldoc.Node {
			return yamldoc.NewMap(yamldoc.NewEntry("data", yamldoc.NewCompactNode(itemValue)))
		})
	}
	root := yamldoc.NewMap(yamldoc.NewEntry("list", yamldoc.NewList(entries...).SetBlockStyle()))
	output, err := yamldoc.NewEmptyDoc("a", nil).Format(root)
	return strings.Join(output, ""), err
}

func TestCompactNodesKeepTheirValues(t *testing.T) {
	for _, value := range []any{
		1.5, -3.0, 0.0, 1e300, int64(1 << 60), true, nil, "", "no", "Null", "12", "a: b", "x_1", "two\nlines", "é #",
		[]any{}, []any{1.0, "a", map[string]any{}}, map[string]any{"<<": 1.0, "7": "y", "": nil},
	} {
		expected := map[string]any{"key": value}
		text := must.Get(formatLazyList(expected))(t)
		actual := parseDoc(t, text).Root.Get("list").Entries()[100].Value.Get("data").Value()
		if !reflect.DeepEqual(actual, expected) {
			t.Errorf("got %#v; expected %#v", actual, expected)
		}
	}
}

func TestLongListIsNotSavedWithAnItemThatCannotLoad(t *testing.T) {
	var nested any = 1.0
	for range 101 {
		nested = []any{nested}
	}
	for _, value := range []map[string]any{{"key": nested}, {strings.Repeat("k", 2000): 1.0}} {
		if _, err := formatLazyList(value); !strings.Contains(fmt.Sprint(err), "would fail to load") {
			t.Errorf("got %v", err)
		}
	}
}

func TestItemsWithTheSameKeysCountLessTowardTheValueLimit(t *testing.T) {
	item := "  - [" + strings.Repeat("[],", 298) + "]\n" // 299 values, which count as 200
	for itemCount, isAccepted := range map[int]bool{9_000: true, 23_000: false} {
		_, err := yamldoc.Parse("a", "list:\n"+strings.Repeat(item, itemCount), nil)
		if isAccepted && err != nil || !isAccepted && !strings.Contains(fmt.Sprint(err), "too many values") {
			t.Errorf("%d items give %v", itemCount, err)
		}
	}
}
