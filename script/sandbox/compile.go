package sandbox

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"tilery/internal/diag"
	"tilery/script/internal/luavm"
)

// Beyond these limits, gopher-lua's compiler is slow, overflows the Go stack, or
// overflows a field of an instruction.
const (
	maxSourceBytes       = 512 << 10
	maxNesting           = 1000 // in units of blockNesting and expressionNesting
	maxFunctions         = 5000
	maxNamesPerFunction  = 2000   // distinct global names, field names and literal operands
	maxBranchingCodeSize = 60_000 // instructions in a function that has jumps
	maxConstants         = 1 << 18
	maxUpvalues          = 255
)

// Source is Lua text and its position in a file.
type Source struct {
	File string
	Line int // the line of File on which Text starts; 0 means 1
	Text string
	// Span is the maximum number of lines of File that Text occupies, if Text has
	// escaped line breaks. Otherwise it is 0.
	Span int
}

// toFileLine converts a line number of s.Text to one of s.File.
func (s Source) toFileLine(textLine int) int {
	lastLine := cmp.Or(s.Span, maxSourceBytes)
	return max(s.Line, 1) - 1 + min(max(textLine, 1), lastLine)
}

// newError returns a compile error at textLine of s.Text.
func (s Source) newError(textLine int, format string, args ...any) *diag.Error {
	err := diag.Errorf(diag.Pos{File: s.File, Line: s.toFileLine(textLine)}, format, args...)
	err.Message = diag.SanitizeLine(err.Message)
	return err
}

func (s Source) parseStatements() ([]ast.Stmt, error) {
	if len(s.Text) > maxSourceBytes {
		return nil, s.newError(1, "the script is over %d KB; split it into modules", maxSourceBytes>>10)
	}
	text := strings.TrimPrefix(s.Text, "\ufeff")
	if strings.HasPrefix(text, "#!") {
		text = "--" + text
	}
	text = normalizeSeparators(text)
	statements, err := parse.Parse(strings.NewReader(text), s.File)
	if err != nil {
		return nil, s.explainSyntaxError(err, text)
	}
	return statements, nil
}

// Chunk is compiled Lua. It is immutable, so VMs and goroutines may share it.
type Chunk struct {
	prototype *lua.FunctionProto
	source    Source
}

// Compile compiles source. Its error is an [*Error].
func Compile(source Source) (chunk *Chunk, err error) {
	statements, err := source.parseStatements()
	if err != nil {
		return nil, err
	}
	defer func() {
		recovered := recover()
		if compileErr, isCompileErr := recovered.(*diag.Error); isCompileErr {
			chunk, err = nil, compileErr
		} else if recovered != nil {
			panic(recovered)
		}
	}()
	r := &rewriter{source: source}
	mainFunction := r.rewriteFunction(&ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: statements})
	prototype, err := lua.Compile(mainFunction.Stmts, source.File)
	if compileErr, isCompileErr := errors.AsType[*lua.CompileError](err); isCompileErr {
		return nil, source.newError(r.findSite(compileErr.Line).line, "%s", compileErr.Message)
	}
	r.patchPrototype(prototype)
	return &Chunk{prototype, source}, nil
}

// site is what the rewriter knows about the instructions of one node. The only
// datum that the compiler copies from a node to its instructions is the line, so
// the rewriter stores the number of a site there.
type site struct {
	line       int        // of the source's text
	operands   string     // their descriptions for errors, joined by operandSeparator
	constant   lua.LValue // replaces the placeholder that the instruction loads
	isListLoop bool       // the instruction declares the marker and the view of a list loop
	isClose    bool       // the instruction is a placeholder for OP_CLOSE
}

const operandSeparator = "\x00"

// findSite returns the site with the given number, counted from 1.
func (r *rewriter) findSite(number int) site {
	if number < 1 || number > len(r.sites) {
		return site{line: 1}
	}
	return r.sites[number-1]
}

// patchPrototype replaces the site numbers in prototype with line numbers and
// operand descriptions, and its placeholders with the intended instructions.
func (r *rewriter) patchPrototype(prototype *lua.FunctionProto) {
	definitionLine := r.findSite(prototype.LineDefined).line
	prototype.LineDefined = r.source.toFileLine(definitionLine)
	prototype.LastLineDefined = prototype.LineDefined
	// The compiler's slices have much spare capacity.
	prototype.Code = slices.Clone(prototype.Code)
	prototype.DbgSourcePositions = slices.Clone(prototype.DbgSourcePositions)
	prototype.DbgCalls = nil
	prototype.IsVarArg &^= lua.VarArgNeedsArg // Lua 5.0's table `arg` would bypass the memory limit.
	prototype.NumUsedRegisters++              // A tail call loses the last register.

	constantIndexes := map[lua.LValue]int{}
	hasJumps := false
	for pc, word := range prototype.Code {
		instruction := luavm.Instruction(word)
		site := r.findSite(prototype.DbgSourcePositions[pc])
		prototype.DbgSourcePositions[pc] = r.source.toFileLine(site.line)
		switch opcode := instruction.Opcode(); {
		case opcode == lua.OP_LOADK && site.constant != nil:
			if _, found := constantIndexes[site.constant]; !found {
				constantIndexes[site.constant] = len(prototype.Constants)
				prototype.Constants = append(prototype.Constants, site.constant)
			}
			prototype.Code[pc] = uint32(luavm.EncodeABx(opcode, instruction.OperandA(), constantIndexes[site.constant]))
		case opcode == lua.OP_LOADNIL && site.isClose:
			prototype.Code[pc] = uint32(luavm.EncodeABx(lua.OP_CLOSE, instruction.OperandA(), 0))
		case opcode == lua.OP_LOADNIL && site.isListLoop:
			prototype.Code[pc] = uint32(luavm.EncodeABC(opcode, instruction.OperandA(), instruction.OperandB(), listLoopFlag))
		case opcode == lua.OP_JMP || opcode == lua.OP_FORLOOP:
			hasJumps = true
		case site.operands != "":
			prototype.DbgCalls = append(prototype.DbgCalls, lua.DbgCall{Name: site.operands, Pc: pc})
		}
	}
	hasLongJumps := hasJumps && len(prototype.Code) > maxBranchingCodeSize
	if hasLongJumps || len(prototype.Constants) > maxConstants || len(prototype.DbgUpvalues) > maxUpvalues {
		r.failAt(definitionLine, "this function is too large; split it up")
	}
	for _, nested := range prototype.FunctionPrototypes {
		r.patchPrototype(nested)
	}
}
