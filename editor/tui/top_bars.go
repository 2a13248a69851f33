package tui

import (
	"fmt"
	"slices"

	"tilery/editor/command"
	"tilery/editor/diagnostics"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/internal/tui"
)

// drawTabBar draws the menu button, the tabs, the play button and the state of the check.
func (p *page) drawTabBar(canvas tui.Canvas) {
	const menuWidth, playWidth = 6, 9
	canvas.Fill(canvas.Theme.Bar)
	checkButton := p.newCheckButton(canvas.Theme)
	left, right := canvas.SplitColumns(canvas.Width() - tui.TextWidth(checkButton.label) - playWidth - 2)
	p.drawButton(right, 1, button{"▶ Play", canvas.Theme.Success, "play"})
	p.drawButton(right, 1+playWidth, checkButton)

	menuArea, tabArea := left.SplitColumns(menuWidth)
	menuArea.OnClick(func() { command.ShowMainMenu(p.editor.Context) })
	menuArea.DrawText(1, 0, "Menu", canvas.Theme.Accent)
	p.drawTabs(tabArea)
}

func (p *page) drawTabs(canvas tui.Canvas) {
	ws := p.editor.Workspace
	firstIndex := findFirstVisibleTab(ws, canvas.Width()-1)
	x := 0
	if firstIndex > 0 {
		x = p.drawButton(canvas, x, button{"‹", canvas.Theme.Muted, "tab-previous"})
	}
	for _, buffer := range ws.Buffers()[firstIndex:] {
		label, style := formatTabLabel(buffer), canvas.Theme.Muted
		if buffer == ws.Current() {
			style = canvas.Theme.Selected
		}
		canvas.SubCanvas(x, 0, tui.TextWidth(label), 1).OnClick(func() { ws.ActivateBuffer(buffer) })
		x = canvas.DrawText(x, 0, label, style)
		if x >= canvas.Width() {
			return
		}
	}
	p.drawButton(canvas, x, button{" + ", canvas.Theme.Muted, "levels"})
}

// findFirstVisibleTab returns the lowest index from which the tabs up to the current one fit in width.
func findFirstVisibleTab(ws *workspace.Workspace, width int) int {
	buffers := ws.Buffers()
	index := slices.Index(buffers, ws.Current())
	usedWidth := tui.TextWidth(formatTabLabel(buffers[index]))
	for ; index > 0; index-- {
		usedWidth += tui.TextWidth(formatTabLabel(buffers[index-1]))
		if usedWidth > width {
			break
		}
	}
	return index
}

func formatTabLabel(buffer *workspace.Buffer) string {
	if buffer.IsDirty() {
		return " " + buffer.Name() + " ● "
	}
	return " " + buffer.Name() + " "
}

// newCheckButton shows the progress of the solver or, if that is idle, the state of the check.
func (p *page) newCheckButton(theme *tui.Theme) button {
	report, progress := p.editor.Checker.Report(), p.editor.Solver.Progress()
	switch findingCount := len(report.Findings); {
	case progress != nil && progress.Depth == 0:
		return button{fmt.Sprintf("Solving: %d positions", progress.States), theme.Warning, "solve"}
	case progress != nil:
		return button{fmt.Sprintf("Solving: %d moves deep", progress.Depth), theme.Warning, "solve"}
	case p.editor.Solver.IsRunning():
		return button{"Solving…", theme.Warning, "solve"}
	case p.editor.Checker.IsCheckRequested():
		return button{"checking…", theme.Warning, "problems"}
	case report.State == diagnostics.Paused:
		return button{"checks paused", theme.Warning, "problems"}
	case report.State == diagnostics.Unchecked:
		return button{"? not checked", theme.Muted, "problems"}
	case findingCount == 0:
		return button{"✓ 0 problems", theme.Muted, "problems"}
	case findingCount == 1:
		return button{"! 1 problem ", theme.Warning, "problems"}
	default:
		return button{fmt.Sprintf("! %d problems", findingCount), theme.Warning, "problems"}
	}
}

// toolbarEntry is a tool's label on the toolbar.
type toolbarEntry struct {
	commandName string
	key, name   string
	isCurrent   bool
}

func (e toolbarEntry) getWidth() int { return tui.TextWidth(e.key+e.name) + 2 }

// listToolbarEntries drops the names of the last tools, except the current one, until all fit in maxWidth.
func (p *page) listToolbarEntries(maxWidth int) []toolbarEntry {
	var entries []toolbarEntry
	totalWidth := 0
	for _, tool := range tools.ListStandardTools() {
		commandName := tool.Info().CommandName()
		entry := toolbarEntry{commandName, p.editor.Registry.Keymap.FindKey(commandName), " " + tool.Info().Name, tool == p.editor.Toolbox.Tool()}
		entries = append(entries, entry)
		totalWidth += entry.getWidth()
	}
	if p.editor.LuaTools != nil { // the pixel editor has none
		entry := toolbarEntry{commandName: "tool", key: p.editor.Registry.Keymap.FindKey("tool"), name: " Lua"}
		if tool := p.editor.LuaTools.FindActiveTool(); tool != nil {
			entry.name, entry.isCurrent = " "+tool.Info().Name, tool == p.editor.Toolbox.Tool()
		}
		if entry.isCurrent || totalWidth+entry.getWidth() <= maxWidth {
			entries = append(entries, entry)
			totalWidth += entry.getWidth()
		}
	}
	for i, entry := range slices.Backward(entries) {
		if totalWidth > maxWidth && !entry.isCurrent {
			totalWidth -= len(entry.name)
			entries[i].name = ""
		}
	}
	return entries
}

// drawToolbar draws the tools, followed by as many common commands as fit.
func (p *page) drawToolbar(canvas tui.Canvas) {
	theme := canvas.Theme
	canvas.Fill(theme.Panel)
	x := 0
	for _, entry := range p.listToolbarEntries(canvas.Width()) {
		keyStyle, nameStyle := theme.Key, theme.Plain
		area := canvas.SubCanvas(x, 0, entry.getWidth(), 1)
		if entry.isCurrent {
			area.Fill(theme.Selected)
			nameStyle = theme.Selected
			keyStyle.Standout = true
		}
		p.bindCommand(area, entry.commandName)
		nameX := area.DrawText(1, 0, entry.key, keyStyle)
		area.DrawText(nameX, 0, entry.name, nameStyle)
		x += area.Width()
	}
	x++
	for _, name := range []string{"undo", "redo", "save", "paste", "stamp", "generate", "zoom-out", "zoom-in", "solve"} {
		if p.editor.Registry.FindCommand(name) == nil { // the pixel editor has only some of them
			continue
		}
		if x+len(name) >= canvas.Width() {
			return
		}
		x = p.drawButton(canvas, x, button{name, theme.Muted, name}) + 2
	}
}
