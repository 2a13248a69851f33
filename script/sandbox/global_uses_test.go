package sandbox_test

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

func TestFindGlobalUses(t *testing.T) {
	source := sandbox.Source{Line: 5, Text: `local game = map.get(x)
		function hit(x) state.hp = x + game.y end
		for k in k do local z = -z end
		function t.run() game = jit and jit.off() end`}
	chunk, err := sandbox.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	uses := chunk.FindGlobalUses(func(name, _ string) lua.LValue {
		if name == "jit" {
			return lua.LNil
		}
		return nil
	})
	expected := []sandbox.GlobalUse{
		{Name: "map", Field: "get", Line: 5, Args: []string{"x"}},
		{Name: "x", Line: 5},
		{Name: "hit", Line: 6, IsAssignment: true},
		{Name: "state", Field: "hp", Line: 6, IsAssignment: true},
		{Name: "k", Line: 7},
		{Name: "z", Line: 7},
		{Name: "t", Field: "run", Line: 8, IsAssignment: true},
		{Name: "jit", Line: 8, Function: "run", IsTest: true},
		{Name: "jit", Field: "off", Line: 8, Function: "run", IsUnreachable: true},
		{Name: "game", Line: 8, Function: "run", IsAssignment: true, IsFileLocal: true},
	}
	if !reflect.DeepEqual(uses, expected) {
		t.Errorf("got %+v\nexpected %+v", uses, expected)
	}
}
