// Package dialog defines the editor's dialogs as plain data, and the [Presenter] that a
// front end implements to show them. It must not import any other editor package, or a
// terminal library.
package dialog

import "tilery/tilemap"

// Presenter shows dialogs. No method blocks: the presenter closes a dialog when the user
// responds, and then calls the dialog's callback as a user action.
type Presenter interface {
	ShowMenu(Menu)
	ShowSwatches(Swatches)
	ShowForm(Form)
	ShowTextEditor(TextEditor)
	ShowPage(Page)
	ShowConsole(Console)
}

// Menu is a list of actions. Esc closes it without running any.
type Menu struct {
	Title, Text   string
	Items         []Item
	SelectedIndex int
	// Search, if not nil, replaces Items. It returns the items for the query that the user has typed.
	Search func(query string) []Item
}

// Item is one row of a [Menu].
type Item struct {
	Label, Detail string
	// Key is displayed with the item. In a menu without Search, pressing it selects the item.
	Key string
	// Tile, if not nil, is drawn before the label.
	Tile *tilemap.Tile
	// Completion, if not empty, replaces the query when the user presses Tab.
	Completion string
	// OnSelect may be nil, for an item that only closes the menu.
	OnSelect func() error
}

// Swatches is a grid of values for one visual attribute of a tile, with an input for any other value.
type Swatches struct {
	Title, Value string
	Values       []string
	ColumnCount  int
	// PreviewTile returns the tile with value applied.
	PreviewTile func(value string) tilemap.Tile
	OnSubmit    func(value string) error
}

// Form is a list of typed input fields.
type Form struct {
	Title  string
	Fields []tilemap.Field
	Values Values
	// Suggestions holds completions, by field name.
	Suggestions map[string][]string
	// OnSubmit receives no entry for a blank field. If it returns an error, the form stays open.
	OnSubmit func(values Values) error
}

// TextEditor is a multi-line text input.
type TextEditor struct {
	Title, Text string
	// Placeholder is displayed while the text is empty.
	Placeholder string
	// Line is the initial line of the cursor, from 1, or 0 for the default.
	Line int
	// CheckSyntax is set if the text is Lua. It returns the syntax error in code, if any.
	CheckSyntax func(code string) error
	// CheckText is CheckSyntax for a text that is not Lua, such as dialogue. It may be nil.
	CheckText func(text string) error
	// OnSave is called at each pause in typing, so that a crash does not lose the text.
	OnSave func(text string) error
	// OnClose is called after the editor has closed.
	OnClose func() error
}

// Page is read-only text.
type Page struct {
	Title    string
	Sections []Section
}

// Section is a part of a [Page].
type Section struct {
	Heading     string
	Paragraphs  []string
	Definitions []Definition
}

// Definition is a term and its description.
type Definition struct{ Term, Description string }

// Console is a read-eval-print loop.
type Console struct {
	Title string
	// Evaluate runs line and returns the lines that it printed.
	Evaluate func(line string) ([]string, error)
}
