package luavm

import lua "github.com/yuin/gopher-lua"

// Instruction is one word of gopher-lua's bytecode. From the highest bit, it has
// a 6-bit opcode, an 8-bit operand A, and either the 9-bit operands C and B or
// one 18-bit operand Bx.
type Instruction uint32

// Opcode returns one of gopher-lua's OP_ constants.
func (i Instruction) Opcode() int { return int(i >> 26) }

// OperandA returns the operand A.
func (i Instruction) OperandA() int { return int(i>>18) & 0xff }

// OperandB returns the operand B.
func (i Instruction) OperandB() int { return int(i) & 0x1ff }

// OperandC returns the operand C.
func (i Instruction) OperandC() int { return int(i>>9) & 0x1ff }

// OperandBx returns the operand Bx.
func (i Instruction) OperandBx() int { return int(i) & 0x3ffff }

// jumpBias is added to the distance of a jump to give its operand Bx.
const jumpBias = 1<<17 - 1

// JumpTarget returns the index of the instruction that i jumps to, if i is a jump at index pc.
func (i Instruction) JumpTarget(pc int) (target int, isJump bool) {
	opcode := i.Opcode()
	return pc + 1 + i.OperandBx() - jumpBias, opcode == lua.OP_JMP || opcode == lua.OP_FORLOOP || opcode == lua.OP_FORPREP
}

// WithJumpTarget returns the jump i at index pc, changed to lead to target.
func (i Instruction) WithJumpTarget(pc, target int) Instruction {
	return EncodeABx(i.Opcode(), i.OperandA(), target-pc-1+jumpBias)
}

// EncodeABx returns the instruction with opcode and the operands a and bx.
func EncodeABx(opcode, a, bx int) Instruction { return Instruction(opcode<<26 | a<<18 | bx) }

// EncodeABC returns the instruction with opcode and the operands a, b and c.
func EncodeABC(opcode, a, b, c int) Instruction { return EncodeABx(opcode, a, c<<9|b) }

// EncodeConstantOperand returns the operand B or C that selects the constant at index, if there is one.
func EncodeConstantOperand(index int) (operand int, isAddressable bool) {
	return index | 0x100, index <= 0xff
}

// DecodeOperand returns the index of the constant or register that operand selects.
func DecodeOperand(operand int) (index int, isConstant bool) { return operand & 0xff, operand > 0xff }
