package player

import (
	"cmp"
	"strconv"
	"strings"

	"tilery/game"
	"tilery/internal/keys"
)

// maxLogMessages limits the message log, because wrapping a longer one would be slow.
const maxLogMessages = 2000

// Shortcut is a key and a word or two for what it does.
type Shortcut struct{ Key, Label string }

// Shortcuts returns the most useful keys that are available now: the ruleset's
// actions, and then the commands that have a label. The key "arrows" stands for all four.
func (c *Controller) Shortcuts() []Shortcut {
	var shortcuts []Shortcut
	if page := c.activePage(); page != nil {
		shortcuts = listActionShortcuts(page)
	}
	commands := c.listCommands()
	if page := c.activePage(); page != nil && len(page.presenter.cards) > 0 {
		commands = commands[:1] // CommandContinue
	}
	for _, command := range commands {
		if command.Label != "" && len(command.Keys) > 0 {
			shortcuts = append(shortcuts, Shortcut{Key: command.Keys[0], Label: command.Label})
		}
	}
	return shortcuts
}

func listActionShortcuts(page *playPage) []Shortcut {
	if !page.acceptsMoves() || page.errorLocation != nil || page.game().Question() != nil || page.presenter.hasUnreadText() {
		return nil
	}
	var shortcuts []Shortcut
	spec := page.game().Spec()
	if spec.HasWalkActions() && page.session.moveCount() == 0 {
		shortcuts = append(shortcuts, Shortcut{Key: "arrows", Label: "move"})
	}
	for _, action := range spec.Actions {
		if action.Key != "" && !isWalkAction(action) {
			shortcuts = append(shortcuts, Shortcut{Key: keys.NormalizeName(action.Key), Label: strings.ReplaceAll(action.Name, "_", " ")})
		}
	}
	return shortcuts
}

func newHelpDialog(page *playPage) *TextDialog {
	spec := page.game().Spec()
	var entries []TextEntry
	if spec.Help != "" {
		entries = append(entries, TextEntry{Text: spec.Help})
	}
	if page.playback == nil {
		entries = append(entries, TextEntry{Heading: "Moves"})
		entries = append(entries, describeActions(spec)...)
	}
	entries = append(entries, TextEntry{Heading: "Keys"})
	for _, command := range listPageCommands(page) {
		const maxKeysPerCommand = 2
		if listedKeys := command.Keys[:min(len(command.Keys), maxKeysPerCommand)]; len(listedKeys) > 0 {
			entries = append(entries, TextEntry{Term: strings.Join(listedKeys, ", "), Text: command.Help})
		}
	}
	entries = append(entries, TextEntry{Term: "wheel", Text: "Scroll a large map; sideways with shift"})
	if credits := page.context.credits; len(credits) > 0 {
		entries = append(entries, TextEntry{Heading: "Credits"}, TextEntry{Text: strings.Join(credits, "\n")})
	}
	return &TextDialog{Title: cmp.Or(spec.Title, "Help"), Entries: entries}
}

// describeActions returns a help entry for each way to move or act under spec.
func describeActions(spec *game.Spec) []TextEntry {
	var entries []TextEntry
	addEntry := func(term, text string) { entries = append(entries, TextEntry{Term: term, Text: text}) }
	hasCursor := spec.MainAction() != nil
	if spec.HasWalkActions() {
		addEntry("arrows, hjkl", "Move")
		if findActionByButton(spec, "left") == nil {
			addEntry("click", "Walk there")
		}
		if hasCursor {
			addEntry("shift+arrows", "Move the cursor")
		}
	} else if hasCursor {
		addEntry("arrows, hjkl", "Move the cursor; shift+arrows move it by five")
	}
	for _, action := range spec.Actions {
		if isWalkAction(action) {
			continue
		}
		var bindings []string
		if action.Key != "" {
			bindings = append(bindings, keys.NormalizeName(action.Key))
		}
		if action.Mouse != "" {
			bindings = append(bindings, action.Mouse+" click")
		}
		addEntry(cmp.Or(strings.Join(bindings, ", "), ":"+action.Name), cmp.Or(action.Help, action.Name))
	}
	return entries
}

func newMessageLogDialog(g *game.Game) *TextDialog {
	dialog := &TextDialog{Title: "Messages, by move", ScrollToEnd: true}
	messages := g.Messages()
	for _, message := range messages[max(len(messages)-maxLogMessages, 0):] {
		dialog.Entries = append(dialog.Entries, TextEntry{Term: strconv.Itoa(message.Turn), Text: RemovePageBreaks(message.Text)})
	}
	if len(messages) == 0 {
		dialog.Entries = []TextEntry{{Text: "There are no messages yet."}}
	}
	return dialog
}
