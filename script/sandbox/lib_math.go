package sandbox

import (
	"math"
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

// transcendentalSteps is the cost of one function of deterministic_math.go.
const transcendentalSteps = 30

func (vm *VM) openMathLibrary() {
	const radiansPerDegree = math.Pi / 180
	library := vm.registerLibrary("math", map[string]native{
		"abs":        wrapUnary(1, math.Abs),
		"acos":       wrapUnary(transcendentalSteps, acos),
		"asin":       wrapUnary(transcendentalSteps, asin),
		"atan":       wrapUnary(transcendentalSteps, atan),
		"atan2":      wrapBinary(transcendentalSteps, atan2),
		"ceil":       wrapUnary(1, math.Ceil),
		"cos":        wrapUnary(transcendentalSteps, cos),
		"cosh":       wrapUnary(transcendentalSteps, cosh),
		"deg":        wrapUnary(1, func(radians float64) float64 { return radians / radiansPerDegree }),
		"exp":        wrapUnary(transcendentalSteps, exp),
		"floor":      wrapUnary(1, math.Floor),
		"fmod":       wrapBinary(4, vm.computeRemainder),
		"frexp":      (*VM).mathFrexp,
		"ldexp":      wrapBinary(2, func(x, exponent float64) float64 { return math.Ldexp(x, int(truncateToInt(exponent, 1<<20))) }),
		"log":        wrapUnary(transcendentalSteps, log),
		"log10":      wrapUnary(transcendentalSteps, log10),
		"max":        func(vm *VM) int { return vm.pushExtremum(1) },
		"min":        func(vm *VM) int { return vm.pushExtremum(-1) },
		"modf":       (*VM).mathModf,
		"pow":        wrapBinary(1, vm.computePower),
		"rad":        wrapUnary(1, func(degrees float64) float64 { return degrees * radiansPerDegree }),
		"random":     (*VM).mathRandom,
		"randomseed": func(*VM) int { return 0 }, // The host sets the seed.
		"sin":        wrapUnary(transcendentalSteps, sin),
		"sinh":       wrapUnary(transcendentalSteps, sinh),
		"sqrt":       wrapUnary(1, math.Sqrt),
		"tan":        wrapUnary(transcendentalSteps, tan),
		"tanh":       wrapUnary(transcendentalSteps, tanh),
	})
	library.RawSetString("pi", lua.LNumber(math.Pi))
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

// wrapUnary returns function as a native that costs stepCount steps.
func wrapUnary(stepCount int, function func(float64) float64) native {
	return func(vm *VM) int {
		vm.countSteps(stepCount)
		return vm.pushNumber(function(vm.checkNumber(1)))
	}
}

// wrapBinary is wrapUnary for a function of two numbers.
func wrapBinary(stepCount int, function func(x, y float64) float64) native {
	return func(vm *VM) int {
		vm.countSteps(stepCount)
		return vm.pushNumber(function(vm.checkNumber(1), vm.checkNumber(2)))
	}
}

// pushExtremum pushes the largest argument if sign is 1, or the smallest if it is -1.
func (vm *VM) pushExtremum(sign float64) int {
	extremum := vm.checkNumber(1)
	for i := 2; i <= vm.L.GetTop(); i++ {
		vm.countSteps(1)
		if number := vm.checkNumber(i); number*sign > extremum*sign {
			extremum = number
		}
	}
	return vm.pushNumber(extremum)
}

func (vm *VM) mathFrexp() int {
	fraction, exponent := math.Frexp(vm.checkNumber(1))
	return vm.pushValues(NewNumber(fraction), NewNumber(float64(exponent)))
}

func (vm *VM) mathModf() int {
	integer, fraction := math.Modf(vm.checkNumber(1))
	if math.IsInf(integer, 0) {
		fraction = 0
	}
	return vm.pushValues(NewNumber(integer), NewNumber(fraction))
}

// computeRemainder is math.Mod, which takes an iteration for each bit of the quotient.
func (vm *VM) computeRemainder(x, y float64) float64 {
	const maxQuotientBits = 2100
	quotientBits := truncateToInt(math.Logb(x)-math.Logb(y), maxQuotientBits)
	vm.countSteps(int(max(quotientBits, 0)))
	return math.Mod(x, y)
}

func (vm *VM) computePower(base, exponent float64) float64 {
	if exponent == 2 {
		return base * base
	}
	vm.countSteps(2 * transcendentalSteps)
	return pow(base, exponent)
}

// mathRandom draws exactly one number from the host. Stored games depend on its arithmetic.
func (vm *VM) mathRandom() int {
	vm.rejectIfIsolated()
	vm.countSteps(2)
	low, argCount := 1, vm.L.GetTop()
	switch argCount {
	case 0:
		return vm.pushNumber(float64(vm.options.Random()>>11) / (1 << 53))
	case 1:
	case 2:
		low = vm.checkInt(1)
	default:
		vm.raisef("wrong number of arguments")
	}
	high := vm.checkInt(argCount)
	if low > high {
		vm.raiseArgumentError(argCount, "interval is empty")
	}
	offset, _ := bits.Mul64(vm.options.Random(), uint64(high-low+1))
	return vm.pushNumber(float64(low + int(offset)))
}
