// Package script is Tilery's Lua API.
//
// To play a map, pass its file to [NewLevel], and the result to [game.New]. The map's
// Lua ruleset then acts as the game's [game.Rules]. To edit maps with Lua outside
// any game, use a [Console]. [CheckSyntax], [ListLuaFiles] and [GenerateStubs] serve tools
// that do not run Lua.
//
// The api_*.go files declare each Lua function once, with its signature, its
// documentation, an example and its implementation. The bindings, the page
// docs/lua-reference.md and the stubs are all generated from those declarations.
//
// Scripts run in package [tilery/script/sandbox]. This package must not import
// player or editor, and it reads files only through a [mapfile.Pack].
package script
