//go:build js && wasm

package main

import (
	"syscall/js"

	"tilery/player/web"
)

// remotePage implements [web.Page] with messages. Only one goroutine may call it, so a reply needs no ID.
type remotePage struct {
	port    js.Value
	replies chan js.Value
	// onRequest receives the page's requests, which it sends only after the "start" message. It must not block.
	onRequest func(web.Request)
}

func connectPage(port js.Value) *remotePage {
	page := &remotePage{port: port, replies: make(chan js.Value, 1)}
	port.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		page.receiveMessage(args[0].Get("data"))
		return nil
	}))
	return page
}

func (p *remotePage) receiveMessage(message js.Value) {
	encodedRequest := message.Get("request")
	if encodedRequest.IsUndefined() {
		p.replies <- message.Get("reply")
		return
	}
	var request web.Request
	decodeValue(encodedRequest, &request)
	p.onRequest(request)
}

func (p *remotePage) sendMessage(method string, args []any, expectsReply bool) {
	p.port.Call("postMessage", encodeValue(struct {
		Method       string
		Args         []any
		ExpectsReply bool
	}{method, args, expectsReply}))
}

// notifyPage calls a method of the page, and does not wait for it.
func (p *remotePage) notifyPage(method string, args ...any) { p.sendMessage(method, args, false) }

// callMethod calls a method of the page, and returns its result.
func (p *remotePage) callMethod(method string, args ...any) js.Value {
	p.sendMessage(method, args, true)
	return <-p.replies
}

func (p *remotePage) ShowUpdate(update *web.Update) { p.callMethod("showUpdate", update) }

func (p *remotePage) ListKeys(prefix string) (keys []string) {
	decodeValue(p.callMethod("listKeys", prefix), &keys)
	return keys
}

func (p *remotePage) ReadText(key string) (text string, exists bool) {
	reply := p.callMethod("readText", key)
	decodeValue(reply, &text)
	return text, !reply.IsNull()
}

func (p *remotePage) WriteText(key, text string)  { p.notifyPage("writeText", key, text) }
func (p *remotePage) AppendText(key, text string) { p.notifyPage("appendText", key, text) }
func (p *remotePage) RemoveKey(key string)        { p.notifyPage("removeKey", key) }

func (p *remotePage) AcquireLock(key string, waits bool) bool {
	return p.callMethod("acquireLock", key, waits).Bool()
}

func (p *remotePage) ReleaseLock(key string) { p.callMethod("releaseLock", key) }
