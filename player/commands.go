package player

import (
	"errors"
	"slices"

	"tilery/game"
	"tilery/internal/diag"
)

// CommandName identifies a [Command], whatever its keys and label are.
type CommandName string

// The commands of the level menu and of play.
const (
	CommandPlayLevel   CommandName = "play_level"
	CommandNextLevel   CommandName = "next_level"
	CommandPlayAgain   CommandName = "play_again"
	CommandUndo        CommandName = "undo"
	CommandHint        CommandName = "hint"
	CommandRestart     CommandName = "restart"
	CommandNewGame     CommandName = "new_game"
	CommandCustomGame  CommandName = "custom_game"
	CommandWatchGame   CommandName = "watch_game"
	CommandSaveReplay  CommandName = "save_replay"
	CommandTypeMoves   CommandName = "type_moves"
	CommandToggleTicks CommandName = "toggle_ticks"
	CommandShowLog     CommandName = "show_log"
	CommandShowHelp    CommandName = "show_help"
	CommandOpenError   CommandName = "open_error"
	CommandStop        CommandName = "stop"
	CommandLevelMenu   CommandName = "level_menu"
	CommandQuit        CommandName = "quit"
	CommandContinue    CommandName = "continue"
	CommandShowEnding  CommandName = "show_ending"
	CommandTitleScreen CommandName = "title_screen"
)

// The commands of the title screen, besides [CommandNewGame], [CommandLevelMenu] and [CommandQuit].
const (
	CommandContinueGame CommandName = "continue_game"
	CommandChooseItem   CommandName = "choose_item"
	CommandNextItem     CommandName = "next_item"
	CommandPreviousItem CommandName = "previous_item"
)

// The commands of replay playback.
const (
	CommandTogglePlayback CommandName = "toggle_playback"
	CommandStepBack       CommandName = "step_back"
	CommandStepForward    CommandName = "step_forward"
	CommandSeekToStart    CommandName = "seek_to_start"
	CommandSeekToEnd      CommandName = "seek_to_end"
	CommandSpeedUp        CommandName = "speed_up"
	CommandSlowDown       CommandName = "slow_down"
	CommandTakeOver       CommandName = "take_over"
)

// Command is an operation of the player program, as opposed to an action of the ruleset.
// Key handling, [Controller.Shortcuts] and the help dialog all derive from the list of commands.
type Command struct {
	Name CommandName
	Keys []string // the preferred key first; may be empty
	// Label is a word or two for a button or a footer. It is "" for a command that only the help lists.
	Label string
	Help  string
	Run   func()
}

type commandList []Command

func (list *commandList) addCommand(name CommandName, label, help string, run func(), keys ...string) {
	*list = append(*list, Command{Name: name, Keys: keys, Label: label, Help: help, Run: run})
}

func (list *commandList) bindsKey(key string) bool {
	return slices.ContainsFunc(*list, func(command Command) bool { return slices.Contains(command.Keys, key) })
}

// textIf returns text if condition is true, and otherwise "".
func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// findContinueCommand returns the command that turns the page, or nil if there is no unread text.
func findContinueCommand(page *playPage) *Command {
	if !page.presenter.hasUnreadText() {
		return nil
	}
	keys := []string{"enter", "space"}
	if len(page.presenter.cards) > 0 {
		keys = append(keys, "esc")
	}
	return &Command{Name: CommandContinue, Keys: keys, Label: "continue", Help: "Show the next page", Run: func() { continueReading(page) }}
}

func listPageCommands(page *playPage) []Command {
	commands := listGameCommands(page)
	unbindKeys(commands, page.controller.options.ReservedKeys)
	continueCommand := findContinueCommand(page)
	if continueCommand == nil {
		return commands
	}
	unbindKeys(commands, continueCommand.Keys)
	return slices.Insert(commands, 0, *continueCommand)
}

func unbindKeys(commands []Command, keys []string) {
	for index := range commands {
		commands[index].Keys = slices.DeleteFunc(commands[index].Keys, func(key string) bool { return slices.Contains(keys, key) })
	}
}

// listGameCommands returns the commands of page, apart from [CommandContinue].
func listGameCommands(page *playPage) []Command {
	if page.session != nil && page.game().Question() != nil {
		return listQuestionCommands(page)
	}
	var list commandList
	if page.playtest != nil && page.playtest.OnOpenError != nil && page.errorLocation != nil {
		openError := func() {
			page.controller.Close()
			page.playtest.OnOpenError(page.errorLocation)
		}
		list.addCommand(CommandOpenError, "open the error", "Open the script where it failed", openError, "e", "ctrl+e")
	}
	if page.session != nil {
		if page.playback != nil {
			page.playback.addCommands(&list)
		} else {
			addPlayCommands(&list, page)
		}
		addViewCommands(&list, page)
	}
	addExitCommands(&list, page)
	if !page.acceptsMoves() {
		return list
	}
	spec := page.game().Spec()
	removeActionKeys(list, spec)
	if spec.Tick != nil {
		return slices.Insert(list, 0, newTickCommand(page))
	}
	return list
}

// removeActionKeys unbinds the keys that spec uses for its actions, except those that leave the game.
func removeActionKeys(commands []Command, spec *game.Spec) {
	for index := range commands {
		commands[index].Keys = slices.DeleteFunc(commands[index].Keys, func(key string) bool {
			return key != "esc" && key != "ctrl+c" && findActionByKey(spec, key) != nil
		})
	}
}

// listQuestionCommands binds few keys, so that a stray key press cannot end a conversation.
func listQuestionCommands(page *playPage) []Command {
	var list commandList
	list.addCommand(CommandUndo, "walk away", "Undo the move that led to this question", page.undoLastChange, "esc", "ctrl+c", "u", "ctrl+z")
	for _, command := range listRestartCommands(page) {
		command.Keys = nil
		list = append(list, command)
	}
	return list
}

func listRestartCommands(page *playPage) []Command {
	isTimed := page.game().Spec().Timed
	var list commandList
	list.addCommand(CommandRestart, textIf(!isTimed, "restart"), "Restart with the same seed",
		func() { page.restartWithSeed(page.game().Seed()) }, "r", "ctrl+r")
	list.addCommand(CommandNewGame, textIf(isTimed && !page.session.isOver(), "new"), "Start a new game, with a new seed",
		func() { page.restartWithSeed(NewSeed()) }, "n", "ctrl+n")
	return list
}

func addPlayCommands(list *commandList, page *playPage) {
	g, navigator, isOver := page.game(), page.context.navigator, page.session.isOver()
	if nextPath := findUnlockedLevel(page); nextPath != "" && !g.Spec().Timed {
		list.addCommand(CommandNextLevel, "next level", "Play the next level",
			func() { page.reportError(navigator.playLevel(nextPath, nil, nil)) }, "enter")
	} else if ending := findEnding(page); ending != nil && !page.hasShownEnding {
		list.addCommand(CommandShowEnding, "ending", "Show the ending", func() { showEnding(page, ending) }, "enter")
	} else if isOver {
		list.addCommand(CommandPlayAgain, "play again", "Play again, with a new seed", func() { page.restartWithSeed(NewSeed()) }, "enter")
	}
	list.addCommand(CommandUndo, "undo", "Undo a move, or a restart", page.undoLastChange, "u", "ctrl+z", "backspace")
	if !isOver && canProvideHint(page) {
		list.addCommand(CommandHint, "hint", "Suggest a move", func() { requestHint(page) }, "H", "ctrl+t")
	}
	*list = append(*list, listRestartCommands(page)...)
	if navigator != nil && len(g.Spec().Params) > 0 {
		list.addCommand(CommandCustomGame, "", "Start a custom game", func() { navigator.promptForParams(g) }, "o", "ctrl+o")
	}
	list.addCommand(CommandWatchGame, textIf(isOver, "watch"), "Watch this game from its start", func() { watchCurrentGame(page) }, "w", "ctrl+w")
	list.addCommand(CommandSaveReplay, textIf(page.playtest != nil, "record"), "Save the moves so far as a replay",
		func() { page.reportError(saveRecording(page)) }, "ctrl+s", "S")
	list.addCommand(CommandTypeMoves, "", "Type moves, such as right*5 or 3 4", func() { promptForMoves(page) }, ":")
}

func addViewCommands(list *commandList, page *playPage) {
	controller := page.controller
	for _, command := range controller.options.ViewCommands {
		command.Keys = slices.DeleteFunc(slices.Clone(command.Keys), list.bindsKey) // playback has + and -
		*list = append(*list, command)
	}
	list.addCommand(CommandShowLog, "", "Read all messages", func() { controller.dialog = newMessageLogDialog(page.game()) }, "m", "ctrl+l")
	list.addCommand(CommandShowHelp, "help", "Show this help", func() { controller.dialog = newHelpDialog(page) }, "?", "f1")
}

func addExitCommands(list *commandList, page *playPage) {
	const quitHelp = "Quit; a game in progress is saved"
	controller, navigator := page.controller, page.context.navigator
	stop := func() { page.finishInput(nil) }
	switch {
	case page.batchTimer.isRunning():
		list.addCommand(CommandStop, "stop", "Stop playing the moves", stop, "esc", "ctrl+c")
	case page.hint.isSearching():
		list.addCommand(CommandStop, "stop thinking", "Stop searching for a hint", stop, "esc", "ctrl+c")
	case page.playtest != nil:
		list.addCommand(CommandQuit, "back", "Return to the editor", controller.Close, "esc", "q", "ctrl+c")
	case len(controller.pages) > 1:
		list.addCommand(CommandQuit, "close", "Return to the game", controller.popPage, "q", "esc", "ctrl+c")
	case controller.menu != nil:
		returnToMenu := func() { navigator.returnToMenu(page.game().Level().Path) }
		list.addCommand(CommandLevelMenu, "levels", "Choose another level", returnToMenu, "esc")
		controller.addQuitCommand(list, "quit", quitHelp, "q", "ctrl+c")
	case controller.hasTitleScreen:
		list.addCommand(CommandTitleScreen, "title", "Return to the title screen", navigator.showTitleScreen, "esc")
		controller.addQuitCommand(list, "quit", quitHelp, "q", "ctrl+c")
	case page.session.slot != nil:
		controller.addQuitCommand(list, "quit", quitHelp, "q", "esc", "ctrl+c")
	default:
		controller.addQuitCommand(list, "close", "Quit", "q", "esc", "ctrl+c")
	}
}

// findUnlockedLevel returns the path of the pack's next level if the page's game is won, and otherwise "".
func findUnlockedLevel(page *playPage) string {
	if page.context.navigator == nil || !page.session.isOver() || page.game().Status() != game.Won {
		return ""
	}
	return page.context.navigator.findNextLevel(page.game().Level().Path)
}

func promptForMoves(page *playPage) {
	page.controller.dialog = &PromptDialog{
		Title:  "Moves",
		Help:   DescribeMoveSyntax(page.game().Spec()),
		Submit: page.controller.PlayTypedMoves,
	}
}

// saveRecording stores the moves so far as a replay, and shows its name.
func saveRecording(page *playPage) error {
	if page.context.saveReplay == nil {
		return errors.New("there is nowhere to save a replay")
	}
	recording, err := page.session.buildReplay()
	if err != nil {
		return err
	}
	name, err := page.context.saveReplay(recording)
	if err == nil {
		page.showNotice("Recorded " + diag.FormatCount(page.session.moveCount(), "move") + " in " + name)
	}
	return err
}
