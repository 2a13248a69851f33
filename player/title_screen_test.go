package player_test

import (
	"strings"
	"testing"

	"tilery/player"
)

const storySettings = "\nname: Tale\nstory: true\ntitle_screen: {text: Once.}\nending: {text: Done.}\n"

func (d *driver) assertTitleItems(expected string) {
	d.t.Helper()
	var labels []string
	for _, item := range d.View().Title.Items {
		labels = append(labels, item.Label)
	}
	assertEqual(d.t, "title items", strings.Join(labels, ", "), expected)
}

func TestTitleScreenStartsContinuesAndFollowsEnding(t *testing.T) {
	f := newFixture(t)
	f.writeFile("pack.yaml", "levels: [hall.yaml]"+storySettings)
	d := f.openFile("")
	d.assertTitleItems("New game, Quit")
	d.pressKeys("enter right esc").assertTitleItems("Continue, New game, Quit")
	d.pressKeys("n").CancelDialog()
	d.pressKeys("enter").assertMoveCount(1)
	assertEqual(t, "notice", d.view().Notice.Text, "Resumed your saved game.")
	d.pressKeys("esc down enter").chooseOption("Start a new game")
	d.assertMoveCount(0)

	result := d.pressKeys(winningKeys).view().Result
	assertEqual(t, "statistics", len(result.Stats)+len(result.RecordComparison)+len(d.view().Best), 0)
	assertEqual(t, "ending", *d.pressKeys("enter").view().Card, player.TextPage{IsCard: true, Title: "The End", Text: "Done."})
	d.pressKeys("enter").assertTitleItems("New game, Quit")
}

func TestTitleScreenOffersLevelsAndContinuesAfterLastWin(t *testing.T) {
	f := newFixture(t)
	f.writeFile("pack.yaml", "levels: [hall.yaml, fog.yaml]"+storySettings)
	d := f.openFile("").pressKeys("l enter " + winningKeys)
	assertEqual(t, "ending before the last level", d.view().Ending, nil)
	d.pressKeys("esc esc").assertTitleItems("Continue, New game, Levels, Quit")
	assertContains(t, d.pressKeys("c").view().LevelTitle, "Fog")
}

func TestOtherValuesOfScreenKeysAreIgnored(t *testing.T) {
	for _, settings := range []string{"title_screen: art.png\nending: [a, b]\nstory: A long one.", "title_screen: {image: a.png}\nending: {text: [1]}"} {
		f := newFixture(t)
		f.writeFile("pack.yaml", "levels: [hall.yaml]\n"+settings)
		view := f.openFile("").pressKeys(winningKeys).view()
		assertEqual(t, "ending", view.Ending, nil)
		assertEqual(t, "is a story", view.IsStory, false)
	}
}
