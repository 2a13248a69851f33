package sandbox_test

import (
	"errors"
	"syscall/js"
	"testing"

	"tilery/script/sandbox"
)

func TestEventLoopRunsDuringLongScript(t *testing.T) {
	errInterrupted := errors.New("interrupted")
	var interruptErr error
	interrupt := js.FuncOf(func(js.Value, []js.Value) any {
		interruptErr = errInterrupted
		return nil
	})
	defer interrupt.Release()
	js.Global().Call("setTimeout", interrupt, 0)
	vm := &testVM{VM: sandbox.New(sandbox.Options{Interrupt: func() error { return interruptErr }})}
	if err := vm.runCode(`while true do end`); !errors.Is(err, errInterrupted) {
		t.Errorf("got %v", err)
	}
}
