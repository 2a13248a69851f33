package player

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"tilery/game"
	"tilery/game/replay"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// Target is what to play.
type Target struct {
	Pack *mapfile.Pack
	// Path is a map within Pack, or "" for the whole pack.
	Path string
	// Replay, if it is not nil, is a game of Path to watch.
	Replay *replay.Replay
}

// Open returns a controller for target. If target is a whole pack, it shows its title screen, or its
// level menu if it has several levels; and otherwise the level, with its saved game resumed.
func Open(target Target, options Options) (*Controller, error) {
	c := &Controller{options: options}
	var err error
	if target.Replay != nil {
		err = openReplay(c, target)
	} else {
		err = openPack(c, target)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func openReplay(c *Controller, target Target) error {
	file, level, err := loadLevel(target.Pack, target.Path, c.options.Print)
	if err != nil {
		return err
	}
	recording := *target.Replay
	if c.options.Seed != nil {
		recording.Seed = *c.options.Seed
	}
	level.Params = c.options.Params
	g, err := recording.StartGame(level)
	if err != nil {
		return err
	}
	startPlayback(c.pushPage(newLevelContext(file, c.options.Store)), g, &recording)
	return nil
}

func openPack(c *Controller, target Target) error {
	navigator := &packNavigator{controller: c, pack: target.Pack}
	levels, levelPath := target.Pack.Levels, target.Path
	if levelPath == "" {
		if len(levels) == 0 {
			return target.Pack.NewNoLevelsError()
		}
		levelPath = levels[0]
	}
	options := c.options
	isWholePack := target.Path == "" && options.Seed == nil && len(options.Params) == 0
	navigator.createMenus(levelPath)
	if isWholePack && c.hasTitleScreen {
		navigator.showTitleScreen()
		return nil
	}
	// The levels of a timed game are sizes to choose from, not a sequence to complete.
	if isWholePack && c.menu != nil && !c.menu.getView().Spec.Timed {
		c.menu.selectFirstUnsolved()
		return nil
	}
	return navigator.playLevel(levelPath, options.Seed, options.Params)
}

// loadLevel builds the level at levelPath. Its scripts print through printLine, which may be nil.
func loadLevel(pack *mapfile.Pack, levelPath string, printLine func(string)) (*mapfile.File, game.Level, error) {
	file, err := pack.LoadMap(levelPath)
	if err != nil {
		return nil, game.Level{}, err
	}
	level, err := script.NewLevel(file, script.Options{Print: printLine})
	level.RecordsPresentation = true
	return file, level, err
}

// startGame starts a new game of the map at levelPath. A nil seed means a random one.
func startGame(pack *mapfile.Pack, levelPath string, seed *uint64, params map[string]any, printLine func(string)) (*mapfile.File, *game.Game, error) {
	file, level, err := loadLevel(pack, levelPath, printLine)
	if err != nil {
		return nil, nil, err
	}
	level.Params = params
	g, err := game.New(level, *cmp.Or(seed, new(NewSeed())))
	return file, g, err
}

// packNavigator moves between the levels of one pack and its menu.
type packNavigator struct {
	controller *Controller
	pack       *mapfile.Pack
}

// createMenus gives the controller the level menu and the title screen that apply to a game of levelPath.
func (n *packNavigator) createMenus(levelPath string) {
	c := n.controller
	hasMenus := !c.options.SkipLevelMenu && slices.Contains(n.pack.Levels, levelPath)
	c.hasTitleScreen = hasMenus && n.pack.TitleScreen != nil
	c.menu = nil
	if hasMenus && len(n.pack.Levels) > 1 {
		c.menu = &levelMenu{navigator: n, previewIndex: -1}
	}
}

// playLevel replaces any open level with the map at levelPath, and resumes its saved game.
// With a seed, it resumes only a game of that seed. After an error nothing has changed.
func (n *packNavigator) playLevel(levelPath string, seed *uint64, params map[string]any) error {
	file, g, err := startGame(n.pack, levelPath, seed, params, n.controller.options.Print)
	if err != nil {
		return err
	}
	c := n.controller
	c.CancelDialog()
	c.closePages()

	context := newLevelContext(file, c.options.Store)
	context.navigator = n
	context.isCustom = len(params) > 0
	page := c.pushPage(context)
	if c.options.Store == nil {
		page.setSession(newSession(g, page.scheduler, nil))
		return nil
	}
	result := newSaveSlot(c.options, file, g).resumeLatestSave(g, seed != nil)
	page.setSession(result.session)
	page.showNotice(result.notice)
	if result.incompatible != nil {
		promptForResolution(page, result.incompatible)
	}
	return nil
}

// findNextLevel returns the level that follows levelPath in the pack, or "".
func (n *packNavigator) findNextLevel(levelPath string) string {
	index := slices.Index(n.pack.Levels, levelPath)
	if index < 0 || index+1 == len(n.pack.Levels) {
		return ""
	}
	return n.pack.Levels[index+1]
}

// returnToMenu closes the open level, and selects levelPath in the menu.
func (n *packNavigator) returnToMenu(levelPath string) {
	n.controller.closePages()
	n.controller.menu.readProgress()
	n.controller.menu.selectItem(max(slices.Index(n.pack.Levels, levelPath), 0))
}

// promptForParams opens a form for a custom game of the same level as g, initialized with the params of g.
func (n *packNavigator) promptForParams(g *game.Game) {
	n.controller.dialog = &FormDialog{
		Title:  "Custom game",
		Fields: g.Spec().Params,
		Values: g.Params(),
		Submit: func(values map[string]any) error { return n.playLevel(g.Level().Path, nil, values) },
	}
}

// levelContext is the part of a page that does not change from one game to the next.
type levelContext struct {
	title string
	// titlePrefix precedes the name of any other map that the game visits.
	titlePrefix string
	credits     []string
	isStory     bool
	isCustom    bool // the player has chosen params
	// storedReplays lets the solver verify the ruleset's search hooks. It may be nil.
	storedReplays iter.Seq2[string, *replay.Replay]
	// saveReplay stores a recording, and returns its name. It is nil if there is nowhere to store one.
	saveReplay func(*replay.Replay) (string, error)
	navigator  *packNavigator // nil for a replay or a playtest
}

// newLevelContext returns the context of file. store may be nil.
func newLevelContext(file *mapfile.File, store Store) levelContext {
	pack, info := file.Pack, file.Map.Info()
	context := levelContext{title: formatMapName(info.Name, file.Path), isStory: pack.IsStory, storedReplays: replay.ForMap(file)}
	if pack.Name != "" {
		context.titlePrefix = pack.Name + " · "
	}
	if pack.Name != context.title {
		context.title = context.titlePrefix + context.title
	}
	if author := cmp.Or(info.Author, pack.Author); author != "" {
		context.credits = append(context.credits, "By "+author)
	}
	for _, credits := range []string{info.Credits, pack.Credits} {
		if credits != "" {
			context.credits = append(context.credits, credits)
		}
	}
	if store != nil {
		level := replay.CanonicalName(pack, file.Path)
		context.saveReplay = func(recording *replay.Replay) (string, error) { return store.SaveReplay(recording, level) }
	}
	return context
}

// formatMapName returns name or, if that is "", the base name of mapPath without its extension.
func formatMapName(name, mapPath string) string {
	return cmp.Or(name, strings.TrimSuffix(path.Base(mapPath), path.Ext(mapPath)))
}
