package player

import (
	"cmp"
	"slices"
	"time"

	"tilery/game"
	"tilery/game/replay"
)

// nameLoadTimeout bounds the time spent loading levels for their names when the menu
// opens. The remaining levels are listed by file name until they are selected.
const nameLoadTimeout = 400 * time.Millisecond

// MenuView is the state of a pack's level menu.
type MenuView struct {
	Title, Author string
	// Spec is that of the first level, or empty if that level cannot be loaded.
	Spec   *game.Spec
	Levels []MenuLevel
	// HasCustomItem is true if an item for a custom game follows the levels.
	HasCustomItem bool
	// SelectedIndex is an index of Levels, or len(Levels) for the custom item.
	SelectedIndex int
	WonCount      int
	// Preview is the start of the most recently loaded level, and PreviewErr the
	// reason why it cannot start. Both are nil until the first one has loaded.
	Preview    *game.Game
	PreviewErr error
	// RecordsErr is the failure to read the player's records, or nil.
	RecordsErr error
}

// MenuLevel is a level and the player's progress in it.
type MenuLevel struct {
	Name    string
	Best    string // such as "12 moves"; "" if there is no record
	IsWon   bool
	HasSave bool
}

// levelMenu is the logic behind a [MenuView].
type levelMenu struct {
	navigator *packNavigator
	view      MenuView

	previewIndex     int // of the level in view.Preview; -1 before the first
	isLoadingPreview bool
}

// getView returns the menu's view. The first call loads the levels' names, so a game that is opened directly does not wait for them.
func (m *levelMenu) getView() *MenuView {
	if m.view.Levels != nil {
		return &m.view
	}
	pack := m.navigator.pack
	spec := loadFirstSpec(m.navigator)
	m.view = MenuView{
		Title:         cmp.Or(pack.Name, spec.Title, "Levels"),
		Author:        pack.Author,
		Spec:          spec,
		Levels:        make([]MenuLevel, len(pack.Levels)),
		HasCustomItem: len(spec.Params) > 0,
	}
	m.loadNames()
	return &m.view
}

// selectFirstUnsolved reads the player's progress, and selects the first level that has not been won.
func (m *levelMenu) selectFirstUnsolved() {
	m.readProgress()
	m.selectItem(max(slices.IndexFunc(m.view.Levels, func(level MenuLevel) bool { return !level.IsWon }), 0))
}

// loadFirstSpec returns the spec of the pack's first level. After an error it
// returns an empty one; choosing that level shows the error.
func loadFirstSpec(navigator *packNavigator) *game.Spec {
	_, level, err := loadLevel(navigator.pack, navigator.pack.Levels[0], nil)
	if err != nil {
		return &game.Spec{}
	}
	spec, _ := game.LoadSpec(level)
	return cmp.Or(spec, &game.Spec{})
}

func (m *levelMenu) loadNames() {
	pack, clock := m.navigator.pack, m.navigator.controller.options.Scheduler
	deadline := clock.Now().Add(nameLoadTimeout)
	for index, levelPath := range pack.Levels {
		name := ""
		if clock.Now().Before(deadline) {
			if file, err := pack.LoadMap(levelPath); err == nil {
				name = file.Map.Info().Name
			}
		}
		m.view.Levels[index].Name = formatMapName(name, levelPath)
	}
}

// readProgress updates each level's progress from the store.
func (m *levelMenu) readProgress() {
	pack, store := m.navigator.pack, m.navigator.controller.options.Store
	view := m.getView()
	if store == nil {
		return
	}
	records, err := readRecords(store)
	view.RecordsErr = err
	view.WonCount = 0
	for index, levelPath := range pack.Levels {
		slot := replay.Slot{Level: replay.CanonicalName(pack, levelPath)}
		record := records.Get(slot)
		level := &view.Levels[index]
		level.Best = textIf(!pack.IsStory, formatBest(record, view.Spec))
		level.IsWon = record.WinCount > 0
		level.HasSave = len(store.ListSaves(slot)) > 0
		if level.IsWon {
			view.WonCount++
		}
	}
}

// SelectMenuItem selects the level menu's item at index, as in [MenuView.SelectedIndex].
// It ignores an index that is out of range.
func (c *Controller) SelectMenuItem(index int) {
	if c.menu != nil {
		c.menu.selectItem(index)
	}
}

func (m *levelMenu) selectItem(index int) {
	view := m.getView()
	isCustomItem := view.HasCustomItem && index == len(view.Levels)
	if isCustomItem || index >= 0 && index < len(view.Levels) {
		view.SelectedIndex = index
		m.loadPreview()
	}
}

// loadPreview starts the selected level in the background. Only one level loads at a time.
func (m *levelMenu) loadPreview() {
	controller, pack, index := m.navigator.controller, m.navigator.pack, m.view.SelectedIndex
	if m.isLoadingPreview || controller.isClosed || index == m.previewIndex || index == len(m.view.Levels) {
		return
	}
	m.isLoadingPreview = true
	var preview *game.Game
	var err error
	controller.options.Scheduler.RunInBackground(func() {
		_, preview, err = startGame(pack, pack.Levels[index], nil, nil, nil)
	}, func() {
		m.isLoadingPreview = false
		m.previewIndex = index
		m.view.Preview = preview
		m.view.PreviewErr = err
		if err == nil {
			m.view.Levels[index].Name = cmp.Or(preview.Map().Info().Name, m.view.Levels[index].Name)
		}
		m.loadPreview()
	})
}

func (m *levelMenu) listCommands() []Command {
	var list commandList
	playSelectedItem := func() { m.navigator.showOpenError(m.openItem(m.view.SelectedIndex)) }
	list.addCommand(CommandPlayLevel, "play", "Play the selected level", playSelectedItem, "enter", "space")
	if m.navigator.controller.hasTitleScreen {
		list.addCommand(CommandTitleScreen, "back", "Return to the title screen", m.navigator.showTitleScreen, "esc")
	}
	m.navigator.controller.addQuitCommand(&list, "quit", "Quit", "q", "esc", "ctrl+c")
	return list
}

func (m *levelMenu) openItem(index int) error {
	pack := m.navigator.pack
	if index < len(pack.Levels) {
		return m.navigator.playLevel(pack.Levels[index], nil, nil)
	}
	_, g, err := startGame(pack, pack.Levels[0], nil, nil, nil)
	if err == nil {
		m.navigator.promptForParams(g)
	}
	return err
}
