package sandbox

import "math"

// The last bit of Go's trigonometric, logarithmic and power functions depends on
// the processor, and math.floor can turn that bit into a different cell. The
// functions in this file compute with doubleDouble and round once, so every
// machine gets the same result. They use Go's results only for exact cases, such
// as infinities and zeros, and as estimates that they then correct.

var (
	one    = newDoubleDouble(1)
	ln2    = doubleDouble{math.Ln2, 2.3190468138462996e-17}
	ln10   = doubleDouble{math.Ln10, -2.1707562233822494e-16}
	halfPi = doubleDouble{math.Pi / 2, 6.123233995736766e-17}

	inverseFactorials = computeInverseFactorials()
)

func computeInverseFactorials() (values [26]doubleDouble) {
	values[0] = one
	for n := 1; n < len(values); n++ {
		values[n] = values[n-1].div(newDoubleDouble(float64(n)))
	}
	return values
}

// sumTaylorSeries returns the sum over i of xⁱ / (first + i·stride)!, for a small x.
func sumTaylorSeries(x doubleDouble, first, stride int) doubleDouble {
	var sum doubleDouble
	for n := len(inverseFactorials) - stride + first; n >= 0; n -= stride {
		sum = sum.mul(x).add(inverseFactorials[n])
	}
	return sum
}

// computeScaledExp returns eˣ as fraction · 2^exponent.
func computeScaledExp(x doubleDouble) (fraction doubleDouble, exponent int) {
	ln2Multiple := math.Round(x.high / math.Ln2)
	reduced := x.sub(ln2.mul(newDoubleDouble(ln2Multiple)))
	return sumTaylorSeries(reduced, 0, 1), int(ln2Multiple)
}

func computeRoundedExp(x doubleDouble) float64 {
	if isInRange := math.Abs(x.high) < 800; !isInRange {
		return math.Exp(x.high) // 0, infinity or NaN
	}
	fraction, exponent := computeScaledExp(x)
	return math.Ldexp(fraction.high, exponent)
}

// computeNaturalLog corrects Go's estimate with one step of Newton's method,
// whose result does not depend on the estimate's last bits.
func computeNaturalLog(x float64) doubleDouble {
	fraction, exponent := math.Frexp(x)
	if fraction < 0.75 { // This keeps the full precision for an x near 1.
		fraction, exponent = 2*fraction, exponent-1
	}
	estimate := newDoubleDouble(math.Log(fraction))
	inverse, inverseExponent := computeScaledExp(newDoubleDouble(-estimate.high))
	correction := inverse.ldexp(inverseExponent).mul(newDoubleDouble(fraction)).sub(one)
	return estimate.add(correction).add(ln2.mul(newDoubleDouble(float64(exponent))))
}

// computeLog returns the logarithm of x to the base whose natural logarithm is logOfBase.
func computeLog(x float64, logOfBase doubleDouble) float64 {
	if x < 0 || !isFiniteNonZero(x) {
		return math.Log(x)
	}
	return computeNaturalLog(x).div(logOfBase).high
}

func computeSinCos(x float64) (sine, cosine doubleDouble) {
	const maxAngle = 1e15 // A larger x is too coarse to be reduced to a meaningful angle.
	if isInRange := math.Abs(x) < maxAngle; !isInRange {
		return newDoubleDouble(math.NaN()), newDoubleDouble(math.NaN())
	}
	quarterTurns := newDoubleDouble(math.Round(x / halfPi.high))
	reduced := newDoubleDouble(x).sub(newDoubleDouble(halfPi.high).mul(quarterTurns))
	reduced = reduced.sub(newDoubleDouble(halfPi.low).mul(quarterTurns))
	negatedSquare := doubleDouble{}.sub(reduced.mul(reduced))
	sine = reduced.mul(sumTaylorSeries(negatedSquare, 1, 2))
	cosine = sumTaylorSeries(negatedSquare, 0, 2)
	for range truncateToInt(quarterTurns.high, maxAngle) & 3 {
		sine, cosine = cosine, doubleDouble{}.sub(sine)
	}
	return sine, cosine
}

// computeAngle is atan2. It corrects Go's estimate as computeNaturalLog does.
func computeAngle(y, x doubleDouble) float64 {
	estimate := math.Atan2(y.high, x.high)
	if !isFiniteNonZero(x.high) || !isFiniteNonZero(y.high) {
		return estimate
	}
	sine, cosine := computeSinCos(estimate)
	return estimate + y.mul(cosine).sub(x.mul(sine)).high/x.mul(cosine).add(y.mul(sine)).high
}

// sqrtOneMinusSquare returns √(1 - x²).
func sqrtOneMinusSquare(x float64) doubleDouble {
	square := addExactly(1, -x).mul(addExactly(1, x))
	root := newDoubleDouble(math.Sqrt(square.high))
	if root.high == 0 {
		return root
	}
	return root.add(square.div(root)).ldexp(-1)
}

// computeHalfExponentials returns eˣ/2 and e⁻ˣ/2.
func computeHalfExponentials(x float64) (growing, decaying doubleDouble) {
	fraction, exponent := computeScaledExp(newDoubleDouble(x))
	return fraction.ldexp(exponent - 1), one.div(fraction).ldexp(-exponent - 1)
}

func isFiniteNonZero(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// The remaining functions replace those of package math that have the same names.

func exp(x float64) float64      { return computeRoundedExp(newDoubleDouble(x)) }
func log(x float64) float64      { return computeLog(x, one) }
func log10(x float64) float64    { return computeLog(x, ln10) }
func asin(x float64) float64     { return computeAngle(newDoubleDouble(x), sqrtOneMinusSquare(x)) }
func acos(x float64) float64     { return computeAngle(sqrtOneMinusSquare(x), newDoubleDouble(x)) }
func atan(x float64) float64     { return atan2(x, 1) }
func atan2(y, x float64) float64 { return computeAngle(newDoubleDouble(y), newDoubleDouble(x)) }

func sin(x float64) float64 {
	sine, _ := computeSinCos(x)
	return sine.high
}

func cos(x float64) float64 {
	_, cosine := computeSinCos(x)
	return cosine.high
}

func tan(x float64) float64 {
	sine, cosine := computeSinCos(x)
	return sine.div(cosine).high
}

// maxHyperbolicArgument is where sinh and cosh are treated as infinite.
const maxHyperbolicArgument = 710

func sinh(x float64) float64 {
	switch magnitude := math.Abs(x); {
	case magnitude < 1e-8:
		return x
	case magnitude < maxHyperbolicArgument:
		growing, decaying := computeHalfExponentials(x)
		return growing.sub(decaying).high
	}
	return x * math.Inf(1)
}

func cosh(x float64) float64 {
	if isInRange := math.Abs(x) < maxHyperbolicArgument; !isInRange {
		return math.Abs(sinh(x))
	}
	growing, decaying := computeHalfExponentials(x)
	return growing.add(decaying).high
}

func tanh(x float64) float64 {
	if isInRange := math.Abs(x) > 1e-9 && math.Abs(x) < 50; !isInRange {
		return max(-1, min(x, 1))
	}
	growing, decaying := computeHalfExponentials(x)
	return growing.sub(decaying).div(growing.add(decaying)).high
}

func pow(x, y float64) float64 {
	if !isFiniteNonZero(x) || !isFiniteNonZero(y) || math.Abs(y) > 1e300 || x < 0 && y != math.Trunc(y) {
		return math.Pow(x, y)
	}
	magnitude := computeRoundedExp(computeNaturalLog(math.Abs(x)).mul(newDoubleDouble(y)))
	if x < 0 && math.Mod(y, 2) != 0 {
		return -magnitude
	}
	return magnitude
}
