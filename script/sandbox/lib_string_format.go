package sandbox

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// formatSpec is one conversion specification of string.format, as in C's printf.
type formatSpec struct {
	flags     string
	width     int
	precision int // -1 if absent
	verb      byte
}

func (vm *VM) stringFormat() int {
	template := vm.checkString(1)
	builder := stringBuilder{vm: vm}
	for argIndex := 2; ; {
		literal, rest, found := strings.Cut(template, "%")
		builder.appendString(literal)
		if !found {
			return vm.pushValues(builder.takeString())
		}
		if strings.HasPrefix(rest, "%") {
			builder.appendString("%")
			template = rest[1:]
			continue
		}
		if argIndex > vm.L.GetTop() {
			vm.raiseArgumentError(argIndex, "no value")
		}
		var spec formatSpec
		spec, template = vm.parseFormatSpec(rest)
		formatted := vm.formatArgument(spec, argIndex)
		vm.countSteps(12 + len(formatted)/4)
		builder.appendString(formatted)
		argIndex++
	}
}

// parseFormatSpec parses the specification that starts text, after its percent sign.
func (vm *VM) parseFormatSpec(text string) (spec formatSpec, rest string) {
	const maxFlags, maxDigits = 5, 2
	rest = strings.TrimLeft(text, "-+ #0")
	spec = formatSpec{flags: text[:len(text)-len(rest)], precision: -1}
	if len(spec.flags) > maxFlags {
		vm.raisef("invalid format (repeated flags)")
	}
	parseDigits := func() (value int) {
		for digitCount := 0; rest != "" && isDigit(rest[0]); digitCount++ {
			if digitCount == maxDigits {
				vm.raisef("invalid format (width or precision too long)")
			}
			value = 10*value + int(rest[0]-'0')
			rest = rest[1:]
		}
		return value
	}
	spec.width = parseDigits()
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		spec.precision = parseDigits()
	}
	if rest == "" {
		vm.raisef("invalid option '%%' to 'format'")
	}
	spec.verb = rest[0]
	return spec, rest[1:]
}

var quoteEscaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (vm *VM) formatArgument(spec formatSpec, argIndex int) string {
	const maxInteger = 1<<63 - 1024 // the largest float64 that fits an int64
	switch spec.verb {
	case 'c':
		return spec.padToWidth("", string([]byte{byte(vm.checkInt(argIndex))}), false)
	case 'q':
		return `"` + quoteEscaper.Replace(vm.checkString(argIndex)) + `"`
	case 's':
		text := vm.checkString(argIndex)
		if spec.precision >= 0 {
			text = text[:min(spec.precision, len(text))]
		}
		return spec.padToWidth("", text, false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return spec.formatInteger(truncateToInt(vm.checkNumber(argIndex), maxInteger))
	case 'e', 'E', 'f', 'g', 'G':
		return spec.formatFloat(vm.checkNumber(argIndex))
	}
	vm.raisef("invalid option '%%%c' to 'format'", spec.verb)
	return ""
}

func (spec formatSpec) hasFlag(flag string) bool { return strings.Contains(spec.flags, flag) }

func (spec formatSpec) formatSign(isNegative bool) string {
	switch {
	case isNegative:
		return "-"
	case spec.hasFlag("+"):
		return "+"
	case spec.hasFlag(" "):
		return " "
	}
	return ""
}

// padToWidth joins prefix and body, and pads them to spec.width bytes. The flag 0
// applies only if allowZeros is set.
func (spec formatSpec) padToWidth(prefix, body string, allowZeros bool) string {
	padding := max(spec.width-len(prefix)-len(body), 0)
	switch {
	case spec.hasFlag("-"):
		return prefix + body + strings.Repeat(" ", padding)
	case allowZeros && spec.hasFlag("0"):
		return prefix + strings.Repeat("0", padding) + body
	}
	return strings.Repeat(" ", padding) + prefix + body
}

func (spec formatSpec) formatInteger(value int64) string {
	prefix, goVerb := "", string(spec.verb)
	switch spec.verb {
	case 'd', 'i':
		prefix, goVerb = spec.formatSign(value < 0), "d"
		value = max(value, -value)
	case 'u':
		goVerb = "d"
	case 'x', 'X':
		if spec.hasFlag("#") && value != 0 {
			prefix = "0" + goVerb
		}
	}
	minDigits := spec.precision
	if spec.precision < 0 {
		minDigits = 1
	}
	digits := fmt.Sprintf("%.*"+goVerb, minDigits, uint64(value))
	if spec.verb == 'o' && spec.hasFlag("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return spec.padToWidth(prefix, digits, spec.precision < 0)
}

func (spec formatSpec) formatFloat(value float64) string {
	sign := spec.formatSign(value < 0)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		name := ToString(lua.LNumber(math.Abs(value)))
		if isUpper(spec.verb) {
			name = strings.ToUpper(name)
		}
		return spec.padToWidth(sign, name, false)
	}
	if spec.precision < 0 {
		spec.precision = 6
	}
	layout := "%.*"
	if spec.hasFlag("#") {
		layout = "%#.*"
	}
	return spec.padToWidth(sign, fmt.Sprintf(layout+string(spec.verb), spec.precision, math.Abs(value)), true)
}
