package player

import (
	"cmp"
	"slices"

	"tilery/game"
	"tilery/game/replay"
)

// TitleView is the state of a pack's title screen.
type TitleView struct {
	Name, Author, Text string
	// Items are the choices. Each is also among [Controller.Commands].
	Items         []Command
	SelectedIndex int
	// Preview is the start of the first level, or nil until that has loaded. See [Options.LoadsTitlePreview].
	Preview *game.Game
}

// showTitleScreen closes any open level, and shows the title screen with the choices that apply now.
func (n *packNavigator) showTitleScreen() {
	c := n.controller
	c.closePages()
	var items commandList
	if levelPath := n.findLevelToContinue(); levelPath != "" {
		items.addCommand(CommandContinueGame, "Continue", "Continue where you left off",
			func() { n.showOpenError(n.playLevel(levelPath, nil, nil)) }, "c")
	}
	items.addCommand(CommandNewGame, "New game", "Start from the beginning", n.confirmNewGame, "n")
	if c.menu != nil {
		items.addCommand(CommandLevelMenu, "Levels", "Choose a level", func() {
			c.title = nil
			c.menu.selectFirstUnsolved()
		}, "l")
	}
	c.addQuitCommand(&items, "Quit", "Quit", "q", "esc", "ctrl+c")
	c.title = &TitleView{Name: cmp.Or(n.pack.Name, "Untitled"), Author: n.pack.Author, Text: n.pack.TitleScreen.Text, Items: items}
	if c.options.LoadsTitlePreview {
		n.loadTitlePreview(c.title)
	}
}

// loadTitlePreview sets view.Preview in the background. It stays nil if the first level cannot start.
func (n *packNavigator) loadTitlePreview(view *TitleView) {
	pack := n.pack
	var preview *game.Game
	n.controller.options.Scheduler.RunInBackground(func() {
		if _, g, err := startGame(pack, pack.Levels[0], nil, nil, nil); err == nil {
			preview = g
		}
	}, func() { view.Preview = preview })
}

// listTitleCommands returns the commands of the title screen view.
func listTitleCommands(view *TitleView) []Command {
	moveSelection := func(delta int) func() {
		return func() { view.SelectedIndex = (view.SelectedIndex + delta + len(view.Items)) % len(view.Items) }
	}
	var list commandList
	list.addCommand(CommandChooseItem, "choose", "Choose the selected item", view.Items[view.SelectedIndex].Run, "enter", "space")
	list.addCommand(CommandNextItem, "", "Select the next item", moveSelection(1), "down", "j", "tab")
	list.addCommand(CommandPreviousItem, "", "Select the previous item", moveSelection(-1), "up", "k")
	for _, item := range view.Items {
		item.Label = textIf(item.Name == CommandQuit, "quit")
		list = append(list, item)
	}
	return list
}

func (n *packNavigator) hasSave(levelPath string) bool {
	store := n.controller.options.Store
	return store != nil && len(store.ListSaves(replay.Slot{Level: replay.CanonicalName(n.pack, levelPath)})) > 0
}

// findLevelToContinue returns the last level that has a saved game, or else the level
// after the last one that has been won. It returns "" if there is neither.
func (n *packNavigator) findLevelToContinue() string {
	for _, levelPath := range slices.Backward(n.pack.Levels) {
		if n.hasSave(levelPath) {
			return levelPath
		}
	}
	if menu := n.controller.menu; menu != nil {
		menu.readProgress()
		for index, level := range slices.Backward(menu.view.Levels) {
			if level.IsWon {
				return n.findNextLevel(n.pack.Levels[index])
			}
		}
	}
	return ""
}

// confirmNewGame starts the first level from its beginning. It asks first if that would replace a saved game.
func (n *packNavigator) confirmNewGame() {
	c := n.controller
	if !n.hasSave(n.pack.Levels[0]) {
		n.startNewGame()
		return
	}
	c.dialog = &ChoiceDialog{
		Title:   "New game",
		Text:    "A new game replaces your saved game.",
		Choices: []string{"Keep the saved game", "Start a new game"},
		Choose: func(index int) {
			c.dialog = nil
			if index == 1 {
				n.startNewGame()
			}
		},
	}
}

func (n *packNavigator) startNewGame() {
	err := n.playLevel(n.pack.Levels[0], nil, nil)
	n.showOpenError(err)
	if page := n.controller.activePage(); err == nil && page.session.moveCount() > 0 {
		page.restartWithSeed(NewSeed())
	}
}

// showOpenError shows err, the failure to open a level, unless it is nil.
func (n *packNavigator) showOpenError(err error) {
	if err != nil {
		n.controller.dialog = &MessageDialog{Title: "This level cannot be played", Text: err.Error()}
	}
}

// findEnding returns the pack's ending if the page's game is a win of its last level, and otherwise nil.
func findEnding(page *playPage) *game.Card {
	navigator := page.context.navigator
	if navigator == nil || navigator.pack.Ending == nil || !page.session.isOver() || page.game().Status() != game.Won {
		return nil
	}
	pack := navigator.pack
	if len(pack.Levels) == 0 || pack.Levels[len(pack.Levels)-1] != page.game().Level().Path {
		return nil
	}
	return &game.Card{Title: cmp.Or(pack.Ending.Title, "The End"), Text: pack.Ending.Text}
}

// showEnding shows ending as a card. After its last page comes the title screen, if the pack has one.
func showEnding(page *playPage, ending *game.Card) {
	page.presenter.cards = append(page.presenter.cards, *ending)
	page.hasShownEnding = true
}

// continueReading is the handler of [CommandContinue].
func continueReading(page *playPage) {
	page.presenter.turnPage()
	if page.hasShownEnding && len(page.presenter.cards) == 0 && page.controller.hasTitleScreen {
		page.context.navigator.showTitleScreen()
	}
}
