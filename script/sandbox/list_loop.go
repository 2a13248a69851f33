package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tilery/script/internal/luavm"
)

// A list loop is `for index, item in ipairs(list)`. gopher-lua calls the iterator for
// each item, which takes as long as ten instructions. Once ipairs is bound, the loop
// is replaced with the equivalent of:
//
//	local marker, view = guardListLoop(list)
//	for index = 1, math.huge do
//		local item = view[index]
//		if item == nil then break end
//		...
//	end
//
// view is list, unless that has a metatable, which ipairs must ignore.

// maxLocalsAtListLoop is the number of a function's locals in scope from which a loop is left
// as it is, so that marker and view do not take that function past its limit of 200.
const maxLocalsAtListLoop = 32

var (
	listLoopGuard = newSharedFunction((*VM).guardListLoop)
	// listLoopMarker identifies the next register as a view. No script can obtain it.
	listLoopMarker lua.LValue = &lua.LUserData{Metatable: lua.LNil}
	infinity       lua.LValue = lua.LNumber(math.Inf(1))
)

// reserveListLoopRegisters returns loop, whose expression is a call of callee, in a block that
// declares its marker and its view. It returns loop itself if that cannot be a list loop.
func (r *rewriter) reserveListLoopRegisters(loop *ast.GenericForStmt, callee ast.Expr) ast.Stmt {
	isIpairs := formatDottedName(callee) == "ipairs" && r.classifyVariable("ipairs") == globalVariable
	if !isIpairs || len(loop.Names) > 2 || r.locals.Len()-r.outerLocalCount >= maxLocalsAtListLoop {
		return loop
	}
	declaration := r.attachSite(&ast.LocalAssignStmt{Names: []string{"(marker)", "(view)"}}, site{isListLoop: true})
	return &ast.DoBlockStmt{Stmts: []ast.Stmt{declaration, r.attachLine(loop)}}
}

// listLoopFlag is the otherwise unused operand C of the OP_LOADNIL that declares a marker and a view.
const listLoopFlag = 1

// replaceListLoops replaces the list loops in editor's prototype, in which ipairs must be the standard function.
func replaceListLoops(editor *codeEditor) {
	nilOperand := 0
	for pc := range editor.prototype.Code {
		if instruction := editor.getOriginal(pc); instruction.Opcode() != lua.OP_LOADNIL || instruction.OperandC() != listLoopFlag {
			continue
		}
		if nilOperand == 0 {
			var isAddressable bool
			nilOperand, isAddressable = luavm.EncodeConstantOperand(editor.addConstant(lua.LNil))
			if !isAddressable {
				return
			}
		}
		replaceListLoop(editor, pc, nilOperand)
	}
}

// replaceListLoop replaces the loop whose marker and view are declared at declarationPC. Its code is:
//
//	LOADNIL marker view; GETGLOBAL ipairs; arguments; CALL; JMP test; body; test: TFORLOOP; JMP body
func replaceListLoop(editor *codeEditor, declarationPC, nilOperand int) {
	marker := editor.getOriginal(declarationPC).OperandA()
	view, base := marker+1, marker+2
	index, item := base+3, base+4
	callPC := declarationPC
	for editor.getOriginal(callPC).Opcode() != lua.OP_CALL || editor.getOriginal(callPC).OperandA() != base {
		callPC++
	}
	entryPC, entryJump := callPC+1, editor.getOriginal(callPC+1)
	testPC, hasBody := entryJump.JumpTarget(entryPC)
	if !hasBody {
		return
	}
	const resultCount = 6 // of guardListLoop
	editor.replaceAt(declarationPC+1, luavm.EncodeABx(lua.OP_LOADK, base, editor.addConstant(listLoopGuard)))
	editor.replaceAt(callPC,
		luavm.EncodeABC(lua.OP_CALL, base, editor.getOriginal(callPC).OperandB(), resultCount+1),
		luavm.EncodeABC(lua.OP_MOVEN, marker, base+4, 1), // It also executes the next instruction.
		luavm.EncodeABC(lua.OP_MOVE, view, base+5, 0))
	editor.replaceAt(entryPC,
		luavm.EncodeABC(lua.OP_GETTABLE, item, view, index),
		luavm.EncodeABC(lua.OP_EQ, 1, item, nilOperand), // It skips the jump unless they are equal.
		entryJump.WithJumpTarget(entryPC, testPC+2))
	editor.replaceAt(testPC, luavm.EncodeABx(lua.OP_FORLOOP, base, 0).WithJumpTarget(testPC, entryPC))
	editor.replaceAt(testPC + 1)
}

// guardListLoop takes a list. It returns the four registers of a numeric loop in its
// first iteration, and then the marker and the view.
func (vm *VM) guardListLoop() int {
	view := vm.checkTable()
	if !isNil(view.Metatable) {
		view = vm.newRawView(view)
	}
	one := NewNumber(1)
	return vm.pushValues(one, infinity, one, one, listLoopMarker, view)
}

// newRawView returns a table from which the items of list can be read without its metamethods.
func (vm *VM) newRawView(list *lua.LTable) *lua.LTable {
	view := vm.NewTable(0, 1)
	vm.SetField(view, "__index", vm.newNativeClosure(func(vm *VM) int { return vm.PushValue(list.RawGet(vm.Argument(2))) }, list))
	view.Metatable = view
	return view
}

// hideMetatableFromLoops must precede giving list a metatable. It gives the running loops over list a raw view.
func (vm *VM) hideMetatableFromLoops(list *lua.LTable) {
	if cap(luavm.ArrayPart(list)) == 0 {
		return
	}
	registers := vm.machine.LiveRegisters()
	for i := 1; i < len(registers); i++ {
		if view, _ := registers[i].(*lua.LTable); view == list && registers[i-1] == listLoopMarker {
			registers[i] = vm.newRawView(list)
		}
	}
}
