package player_test

import (
	"testing"
	"time"

	"tilery/internal/must"
	"tilery/player"
)

func TestMenuTracksProgressAndLeadsToNextLevel(t *testing.T) {
	f := newFixture(t)
	d := f.openFile("")
	menu := d.View().Menu
	assertEqual(t, "title", menu.Title, "Trials")
	assertEqual(t, "last level", menu.Levels[3], player.MenuLevel{Name: "Fog"})

	d.pressKeys("enter right esc")
	assertEqual(t, "first level", d.View().Menu.Levels[0], player.MenuLevel{Name: "Hall", HasSave: true})

	d.pressKeys("enter r " + winningKeys).assertWin("A new best!")
	assertEqual(t, "title", d.pressKeys("enter").view().LevelTitle, "Trials · Field")
	assertEqual(t, "closed", d.pressKeys("q").IsClosed(), true)

	menu = f.openFile("").View().Menu
	assertEqual(t, "first level", menu.Levels[0], player.MenuLevel{Name: "Hall", Best: "6 moves", IsWon: true})
	assertEqual(t, "won count", menu.WonCount, 1)
	assertEqual(t, "selected index", menu.SelectedIndex, 1)
}

func TestMenuLoadsLateNamesWithTheirPreviews(t *testing.T) {
	f := newFixture(t)
	f.timePerRead = time.Second
	d := f.openFile("")
	assertEqual(t, "name", d.View().Menu.Levels[2].Name, "clock")
	d.SelectMenuItem(2)
	d.SelectMenuItem(99)
	d.runBackgroundWork()
	assertEqual(t, "name", d.View().Menu.Levels[2].Name, "Clock")
	assertEqual(t, "preview", d.View().Menu.Preview.Path(), "clock.yaml")
}

func TestMenuReportsLevelThatCannotStart(t *testing.T) {
	f := newFixture(t)
	f.editFile("clock.lua", "return rules", "return rules)")
	d := f.openFile("")
	d.SelectMenuItem(2)
	d.runBackgroundWork()
	assertContains(t, d.View().Menu.PreviewErr.Error(), "clock.lua")
	assertContains(t, getDialog[*player.MessageDialog](d.pressKeys("enter")).Text, "clock.lua")
}

func TestCustomGameFormStaysOpenAfterInvalidParams(t *testing.T) {
	d := newFixture(t).openLevel("minesweeper")
	assertEqual(t, "title", d.view().MapTitle, "Minesweeper · Beginner")
	d.pressKeys("esc")
	d.SelectMenuItem(len(d.View().Menu.Levels))
	form := getDialog[*player.FormDialog](d.pressKeys("enter"))

	assertContains(t, form.Submit(map[string]any{"width": 5.0, "height": 5.0, "mines": 25.0}).Error(), "25 mines do not fit")
	assertEqual[player.Dialog](t, "dialog", d.Dialog(), form)

	must.Do(t, form.Submit(map[string]any{"width": 5.0, "height": 5.0, "mines": 2.0}))
	assertEqual(t, "dialog", d.Dialog(), nil)
	assertContains(t, d.view().MapTitle, "(custom)")
	assertContains(t, d.game().Display().StatusLine, "Mines left: 2")
}
