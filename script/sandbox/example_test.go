package sandbox_test

import (
	"fmt"
	"log"

	"tilery/script/sandbox"
)

func Example() {
	chunk, err := sandbox.Compile(sandbox.Source{File: "loop.lua", Text: `print(6 * 7) while true do end`})
	if err != nil {
		log.Fatal(err)
	}
	vm := sandbox.New(sandbox.Options{Print: func(line string) { fmt.Println(line) }})
	vm.ResetBudget(1000)
	fmt.Println(vm.Call(vm.LoadChunk(chunk), 0))
	// Output:
	// 42
	// loop.lua:1: the script ran too long (over 1000 steps); look for a loop that never ends
}
