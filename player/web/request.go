package web

import (
	"tilery/player"
	"tilery/tilemap"
)

// RequestKind is what a [Request] asks for.
type RequestKind string

// The kinds of request. Each comment names the fields that apply.
const (
	RequestPing         RequestKind = "ping"          // none; the update shows that the engine responds
	RequestOpen         RequestKind = "open"          // Link, and Texts for moves to replay
	RequestReload       RequestKind = "reload"        // Pack
	RequestKey          RequestKind = "key"           // Name
	RequestCommand      RequestKind = "command"       // Name
	RequestAction       RequestKind = "action"        // Name
	RequestPress        RequestKind = "press"         // Cell, Button, and Name for a selected action
	RequestDrag         RequestKind = "drag"          // as for a press
	RequestHover        RequestKind = "hover"         // Cell
	RequestAnswer       RequestKind = "answer"        // Index, of a question's choice
	RequestSelectLevel  RequestKind = "select_level"  // Index
	RequestPlayLevel    RequestKind = "play_level"    // Index
	RequestSubmitDialog RequestKind = "submit_dialog" // Index for a choice, or Texts for the fields
	RequestCancelDialog RequestKind = "cancel_dialog" // none
	RequestSetWindow    RequestKind = "set_window"    // Window
	RequestDetachCamera RequestKind = "detach_camera" // none
	RequestSuspend      RequestKind = "suspend"       // none
	RequestResume       RequestKind = "resume"        // none
)

// Request is an input from the page.
type Request struct {
	Kind RequestKind
	// Serial is returned in [Update.RequestSerial].
	Serial       int
	Name, Button string
	Index        int // from 0
	Texts        []string
	Cell         tilemap.Point
	// Window is the cells that the page shows, with a margin for scrolling.
	Window tilemap.Rect
	Link   Link
	Pack   []byte // a zip
}

func (e *Engine) handleRequest(request Request) {
	e.requestSerial = request.Serial
	switch request.Kind {
	case RequestOpen:
		e.openLink(request.Link)
		e.restoreMoves(request.Texts)
	case RequestReload:
		e.reloadPack(request.Pack)
	case RequestSetWindow:
		e.board.window = request.Window
	default:
		if e.controller != nil {
			e.forwardInput(request)
		}
	}
}

func (e *Engine) forwardInput(request Request) {
	c := e.controller
	forwardPointer := func(action player.PointerAction) {
		c.HandlePointer(player.PointerEvent{Action: action, Button: request.Button, ActionName: request.Name, Cell: request.Cell, Viewport: e.board.window})
	}
	switch request.Kind {
	case RequestKey:
		c.HandleKey(request.Name)
	case RequestCommand:
		c.RunCommand(player.CommandName(request.Name))
	case RequestAction:
		c.PlayAction(request.Name)
	case RequestPress:
		forwardPointer(player.PointerPress)
	case RequestDrag:
		forwardPointer(player.PointerDrag)
	case RequestHover:
		forwardPointer(player.PointerHover)
	case RequestAnswer:
		c.AnswerQuestion(request.Index + 1)
	case RequestSelectLevel:
		c.SelectMenuItem(request.Index)
	case RequestPlayLevel:
		c.SelectMenuItem(request.Index)
		c.RunCommand(player.CommandPlayLevel)
	case RequestSubmitDialog:
		e.dialog.submitValues(c.Dialog(), request.Index, request.Texts)
	case RequestCancelDialog:
		c.CancelDialog()
	case RequestDetachCamera:
		c.SetCameraFollows(false)
	case RequestSuspend, RequestResume:
		c.SetSuspended(request.Kind == RequestSuspend)
	}
}
