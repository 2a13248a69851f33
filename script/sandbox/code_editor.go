package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// codeEditor replaces instructions of a prototype by any number of others. Until
// applyEdits, every index of an instruction, and every jump, is as in the original code.
type codeEditor struct {
	prototype    *lua.FunctionProto
	isJumpTarget []bool
	replacements [][]luavm.Instruction // nil for an instruction that is kept
}

// newCodeEditor returns an editor of a copy of original, which shares the nested prototypes.
func newCodeEditor(original *lua.FunctionProto) *codeEditor {
	editor := &codeEditor{new(*original), make([]bool, len(original.Code)+1), make([][]luavm.Instruction, len(original.Code))}
	editor.prototype.Constants = slices.Clip(original.Constants)
	for pc := range original.Code {
		if target, isJump := editor.getOriginal(pc).JumpTarget(pc); isJump {
			editor.isJumpTarget[target] = true
		}
	}
	return editor
}

func (e *codeEditor) getOriginal(pc int) luavm.Instruction {
	return luavm.Instruction(e.prototype.Code[pc])
}

// isReplaced reports whether replaceAt has been called for pc.
func (e *codeEditor) isReplaced(pc int) bool { return e.replacements[pc] != nil }

// countInstructions returns how many instructions stand for the original one at pc.
func (e *codeEditor) countInstructions(pc int) int {
	if e.isReplaced(pc) {
		return len(e.replacements[pc])
	}
	return 1
}

// replaceAt puts instructions in place of the one at pc. They get its line, and the first
// gets its operands' descriptions. A jump among them counts its distance from pc.
func (e *codeEditor) replaceAt(pc int, instructions ...luavm.Instruction) {
	e.replacements[pc] = append([]luavm.Instruction{}, instructions...)
}

// addConstant returns the index of a new constant with value.
func (e *codeEditor) addConstant(value lua.LValue) int {
	e.prototype.Constants = append(e.prototype.Constants, value)
	return len(e.prototype.Constants) - 1
}

// applyEdits returns the edited prototype. e must not be used afterwards.
func (e *codeEditor) applyEdits() *lua.FunctionProto {
	prototype := e.prototype
	newPCs := make([]int, len(prototype.Code)+1)
	for pc := range prototype.Code {
		newPCs[pc+1] = newPCs[pc] + e.countInstructions(pc)
	}
	codeSize := newPCs[len(prototype.Code)]
	code, lines := make([]uint32, 0, codeSize), make([]int, 0, codeSize)
	for pc, line := range prototype.DbgSourcePositions {
		instructions := []luavm.Instruction{e.getOriginal(pc)}
		if e.isReplaced(pc) {
			instructions = e.replacements[pc]
		}
		for _, instruction := range instructions {
			if target, isJump := instruction.JumpTarget(pc); isJump {
				instruction = instruction.WithJumpTarget(len(code), newPCs[target])
			}
			code, lines = append(code, uint32(instruction)), append(lines, line)
		}
	}
	var descriptions []lua.DbgCall
	for _, description := range prototype.DbgCalls {
		if e.countInstructions(description.Pc) > 0 {
			descriptions = append(descriptions, lua.DbgCall{Name: description.Name, Pc: newPCs[description.Pc]})
		}
	}
	prototype.Code, prototype.DbgSourcePositions, prototype.DbgCalls = code, lines, descriptions
	return prototype
}
