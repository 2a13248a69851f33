package web

import (
	"strings"
	"testing"
	"testing/synctest"

	"tilery/tilemap"
)

const printingRules = `function rules.on_turn() print("at", (map.find("player"))) end`

func TestOnlyAPlaytestShowsPrintedLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openTab(t, newBrowserStorage(), Settings{IsPlaytest: true}, newCorridorPack(printingRules), Link{Level: "two"})
		tab.pressKeys("right right")
		expectEqual(t, "the printed text", tab.Playtest.PrintedText, "at\t1\nat\t2")

		editedPack := newCorridorPack(strings.Replace(printingRules, `"at"`, `"x"`, 1))
		tab.sendRequest(Request{Kind: RequestReload, Pack: zipFiles(t, editedPack)})
		expectEqual(t, "the printed text after a reload", tab.Playtest.PrintedText, "x\t1\nx\t2")

		published := openTab(t, newBrowserStorage(), Settings{}, newCorridorPack(printingRules), Link{Level: "two"})
		published.pressKeys("right")
		expectEqual(t, "the playtest update of a published game", published.Playtest, nil)
	})
}

func TestNewEngineRestoresTheMovesOfAPlaytest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := Link{Level: "two"}
		stopped := openTab(t, newBrowserStorage(), Settings{IsPlaytest: true}, newCorridorPack(""), link)
		var moves []string
		for key := range strings.FieldsSeq("right left u right") {
			stopped.pressKeys(key)
			for _, update := range stopped.updates {
				moves = append(moves[:update.Playtest.KeptMoveCount], update.Playtest.AddedMoves...)
			}
		}
		expectEqual(t, "the moves", strings.Join(moves, " "), "right right")

		tab := openTab(t, newBrowserStorage(), Settings{IsPlaytest: true}, newCorridorPack(""), link)
		tab.sendRequest(Request{Kind: RequestOpen, Link: link, Texts: moves})
		expectEqual(t, "the player's cell", tab.Board.Focus, tilemap.Pt(2, 0))
	})
}
