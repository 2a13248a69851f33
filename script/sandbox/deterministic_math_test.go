package sandbox_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

// C libraries round nearly every result correctly, and are otherwise off by one or two bits.
func TestMathMatchesCLibrary(t *testing.T) {
	var programs []string
	for name := range strings.FieldsSeq("sin cos tan asin acos atan atan2 sinh cosh tanh exp log log10 pow") {
		programs = append(programs, `local f, xs = math.`+name+`, {0, 1, -1, 2, 3, 10, 1e-300, 1e-7, 1 + 2^-30, 700, -800, 1e9, 1/0, -1/0, 0/0} `+
			`for i = 1, 20 do xs[#xs + 1] = (i - 6) / 7 * (i % 3 == 0 and 9 or 0.5) end `+
			`for _, x in ipairs(xs) do for _, y in ipairs(xs) do print(("%.17g"):format(f(x, y))) end end`)
	}
	parseResult := func(text string) float64 {
		number, _ := strconv.ParseFloat(strings.Replace(text, "-nan", "nan", 1), 64)
		return number
	}
	for i, referenceOutput := range runInReferenceLua(t, programs) {
		results := strings.Fields(newTestVM(nil).runAndCapture(programs[i]))
		for j, referenceResult := range strings.Fields(referenceOutput) {
			got, expected := parseResult(results[j]), parseResult(referenceResult)
			tolerance := 5e-16 * min(math.Abs(expected), math.MaxFloat64)
			if math.IsNaN(got) != math.IsNaN(expected) || math.Abs(got-expected) > tolerance {
				t.Errorf("%.24s: result %d is %v, expected %v", programs[i], j, got, expected)
				break
			}
		}
	}
}

func TestMathIsIdenticalOnEveryMachine(t *testing.T) {
	assertOutputs(t, []testCase{{`local digest = 0
		for _, f in pairs(math) do if type(f) == "function" and f ~= math.random and f ~= math.randomseed then
			for i = 1, 300 do
				local fraction = math.frexp(f(i / 301, i / 7))
				digest = (digest * 31 + fraction * 2^53 % 65521) % 1000000007
			end
		end end
		print(digest)`, "578695061"}})
}
