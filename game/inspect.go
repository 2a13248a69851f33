package game

import "tilery/tilemap"

// Inspector is implemented by [Rules] that can analyze scripts without running them.
type Inspector interface {
	// InspectScript analyzes the script of a tile or a cell, and the modules that it requires.
	InspectScript(script tilemap.Script) Inspection
	// InspectRules analyzes the ruleset's own code. Moving the player to an
	// adjacent cell, as the walk ruleset does, does not set [Inspection.MayChangeRoutes].
	InspectRules() Inspection
	// InspectText analyzes the string value of a property, which the ruleset may run as commands.
	InspectText(text string) Inspection
}

// Inspection is the result of a static analysis of some code. It is
// conservative: the code may do less than the fields say, but never more.
type Inspection struct {
	// Errors are the errors that the code is certain to raise if it runs, and its unknown sounds.
	Errors []*tilemap.SourceError
	// Source is the source of the code and of the modules that it requires.
	Source string

	// MayChangeRoutes is false only if the code can neither change passability nor move a
	// mob, other than as [Inspection.TeleportLinks], [Inspection.TeleportLinkProps] and [Inspection.ReplacementTiles] describe.
	MayChangeRoutes bool
	// TeleportLinks are the links to which the code may teleport the mob that triggers it.
	TeleportLinks []string
	// TeleportLinkProps are the properties of its cell whose values it uses as such links.
	TeleportLinkProps []string
	// ReplacementTiles has the tiles that the code may put on its own cell; "" means erasing the cell.
	ReplacementTiles []string
	// RequiredLinks has the links that must exist for the code to run without an error.
	RequiredLinks []string
	// RequiredMaps has the relative paths of the maps that must exist likewise.
	RequiredMaps []string
	// SoundNames has the sounds that a text plays. Only [Inspector.InspectText] sets it.
	SoundNames []string

	// MayWin is false for all of a level's code and texts only if none can end the game with a win.
	MayWin bool
	// MayPlaceTiles is false for all of a level's code and texts only if none can add a tile to a
	// map, other than by exchanging the tiles NAME and NAME_open.
	MayPlaceTiles bool
	// MayReadOwnProps is false only if a script cannot read the properties of its
	// own cell, either directly or through a function that the ruleset defines.
	MayReadOwnProps bool
	// ReadsProps has the properties that the code reads from cells by their coordinates.
	ReadsProps []string
	// ReadsAnyProp is true if code that is not built in reads properties by
	// coordinates, and their names are not known.
	ReadsAnyProp bool
}
