// Package game plays a level: atomic turns, triggers, questions and undo, for
// any [Rules].
//
// A [Level] supplies the maps and the rules; package script makes one from a map
// file and its Lua ruleset, and rules can also be written in Go. [New] starts a
// [Game], and [Game.PlayMove] plays one [Move] in it. While a move runs, the rules
// read and change the game through a [Turn].
//
// A game is deterministic: the same level, seed and moves always give the same
// [Position]. Replays, saved games and the solver's [Explorer] depend on that.
//
// The package must not import Lua, file formats or terminals.
package game
