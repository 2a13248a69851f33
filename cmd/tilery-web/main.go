//go:build js && wasm

// Command tilery-web is the engine of an exported game: a [web.Engine] that exchanges messages with
// the page through the MessagePort in the global tileryPort. player/web/assets/engine starts it.
package main

import (
	"context"
	"syscall/js"

	"tilery/player/web"
)

func main() {
	page := connectPage(js.Global().Get("tileryPort"))
	var game struct {
		Settings web.Settings
		Pack     []byte
	}
	decodeValue(page.callMethod("getGame"), &game)
	engine := web.NewEngine(page, game.Settings, game.Pack)
	page.onRequest = engine.PostRequest
	page.notifyPage("start")
	engine.Run(context.Background())
}
