package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// binder replaces reads of frozen globals with their values. Chunks are shared
// between VMs, so it changes copies of their prototypes.
type binder struct {
	vm              *VM
	volatileGlobals []string
}

// prototypeCache maps prototypes to their bound copies, which several closures may share.
type prototypeCache map[*lua.FunctionProto]*lua.FunctionProto

// BindConstants makes the frozen functions, and those loaded later, read each global
// and each chain of frozen fields such as map.get as one constant, in one step.
//
// Call it at most once, after [VM.FreezeGlobals] and outside [VM.Call]. Afterwards the
// host may add to a frozen table, but may replace only the globals volatileGlobals.
func (vm *VM) BindConstants(volatileGlobals ...string) {
	vm.binder = &binder{vm, volatileGlobals}
	cache := prototypeCache{}
	for frozen := range vm.freezer.frozenNames {
		if function, isFunction := frozen.(*lua.LFunction); isFunction && !function.IsG {
			function.Proto = vm.binder.bindPrototype(function.Proto, cache)
		}
	}
}

// bindPrototype returns a copy of original and of its nested prototypes, with their constants bound.
func (b *binder) bindPrototype(original *lua.FunctionProto, cache prototypeCache) *lua.FunctionProto {
	if bound := cache[original]; bound != nil {
		return bound
	}
	editor := newCodeEditor(original)
	if b.findConstantField(b.vm.L.G.Global, lua.LString("ipairs")) == b.vm.standardIpairs {
		replaceListLoops(editor)
	}
	for pc := range original.Code {
		switch opcode := editor.getOriginal(pc).Opcode(); {
		case opcode == lua.OP_GETGLOBAL && !editor.isReplaced(pc):
			b.bindChain(editor, pc)
		case opcode == lua.OP_CLOSE && len(original.FunctionPrototypes) == 0: // No closure can have an open upvalue.
			editor.replaceAt(pc)
		}
	}
	bound := editor.applyEdits()
	bound.FunctionPrototypes = nil
	for _, nested := range original.FunctionPrototypes {
		bound.FunctionPrototypes = append(bound.FunctionPrototypes, b.bindPrototype(nested, cache))
	}
	cache[original] = bound
	return bound
}

// bindChain replaces the read of a global at startPC, and the reads of its fields
// into the same register that follow it, as far as their results are constant.
func (b *binder) bindChain(editor *codeEditor, startPC int) {
	constants, register := editor.prototype.Constants, editor.getOriginal(startPC).OperandA()
	value := b.findConstantField(b.vm.L.G.Global, constants[editor.getOriginal(startPC).OperandBx()])
	if isNil(value) || len(constants) >= maxConstants {
		return
	}
	for pc := startPC + 1; ; pc++ { // The last instruction is a return.
		instruction := editor.getOriginal(pc)
		keyIndex, isConstantKey := luavm.DecodeOperand(instruction.OperandC())
		usesSameRegister := instruction.OperandA() == register && instruction.OperandB() == register
		if instruction.Opcode() != lua.OP_GETTABLEKS || !isConstantKey || !usesSameRegister || editor.isJumpTarget[pc] {
			break
		}
		field := b.findConstantField(value, constants[keyIndex])
		if isNil(field) {
			break
		}
		value = field
		editor.replaceAt(pc)
	}
	editor.replaceAt(startPC, luavm.EncodeABx(lua.OP_LOADK, register, editor.addConstant(value)))
}

// findConstantField returns object[key] if that can never change, and otherwise lua.LNil.
func (b *binder) findConstantField(object, key lua.LValue) lua.LValue {
	table, isTable := object.(*lua.LTable)
	if !isTable {
		return lua.LNil
	}
	_, isFrozen := b.vm.FrozenName(table)
	if !isFrozen || table == b.vm.L.G.Global && slices.Contains(b.volatileGlobals, key.String()) {
		return lua.LNil
	}
	return table.RawGet(key)
}
