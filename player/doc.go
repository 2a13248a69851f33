// Package player holds all the logic of playing, watching and playtesting a level,
// independent of any screen. It knows no particular game: what it offers follows
// from the ruleset's [game.Spec].
//
// A front end creates a [Controller] with [Open] or [OpenPlaytest], forwards input
// to [Controller.HandleKey] and [Controller.HandlePointer], and draws
// [Controller.View] and [Controller.Commands] after each input and each [Scheduler]
// callback. Packages player/tui, player/plain and player/web are such front ends.
//
// The package must build for js/wasm. It does not import os, the editor or a
// terminal package: storage comes from a [Store], and time from a [Scheduler].
package player
