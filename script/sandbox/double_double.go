package sandbox

import "math"

// doubleDouble is the number high + low, where high is that sum rounded to a
// float64. It has about 106 bits of precision. Its methods are named as in math/big.
type doubleDouble struct{ high, low float64 }

func newDoubleDouble(x float64) doubleDouble { return doubleDouble{x, 0} }

// addExactly returns x + y without rounding error.
func addExactly(x, y float64) doubleDouble {
	sum := x + y
	roundedY := sum - x
	return doubleDouble{sum, (x - (sum - roundedY)) + (y - roundedY)}
}

func (x doubleDouble) add(y doubleDouble) doubleDouble {
	sum := addExactly(x.high, y.high)
	return addExactly(sum.high, sum.low+x.low+y.low)
}

func (x doubleDouble) sub(y doubleDouble) doubleDouble { return x.add(doubleDouble{-y.high, -y.low}) }

// mul converts each product to float64, which prevents a fused multiply-add.
func (x doubleDouble) mul(y doubleDouble) doubleDouble {
	product := float64(x.high * y.high)
	return addExactly(product, math.FMA(x.high, y.high, -product)+float64(x.high*y.low)+float64(x.low*y.high))
}

func (x doubleDouble) div(y doubleDouble) doubleDouble {
	quotient := x.high / y.high
	remainder := x.sub(y.mul(newDoubleDouble(quotient)))
	return addExactly(quotient, remainder.high/y.high)
}

// ldexp returns x · 2^exponent.
func (x doubleDouble) ldexp(exponent int) doubleDouble {
	return doubleDouble{math.Ldexp(x.high, exponent), math.Ldexp(x.low, exponent)}
}
