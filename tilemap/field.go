package tilemap

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/diag"
)

// Type is the type of the values of a [Field].
type Type string

// The types of fields. Values have the Go types that [Data] lists for its Props.
const (
	TypeBool   Type = "bool"
	TypeInt    Type = "int"
	TypeNumber Type = "number"
	TypeString Type = "string"
	TypeText   Type = "text"   // a string of several lines
	TypeChoice Type = "choice" // one of Choices
	TypeTile   Type = "tile"   // a tile's name
	TypeLink   Type = "link"   // a cell's name, or path.yaml#name
	TypeLinks  Type = "links"  // a list of links
	TypeAny    Type = "any"
)

// ParseType returns the type with the given name.
func ParseType(name string) (Type, error) {
	names := []string{"bool", "int", "number", "string", "text", "choice", "tile", "link", "links", "any"}
	if !slices.Contains(names, name) {
		return "", errors.New(diag.FormatUnknownName("type", name, names))
	}
	return Type(name), nil
}

// TypeOf infers the type of a field from its default value.
func TypeOf(value any) Type {
	switch v := value.(type) {
	case bool:
		return TypeBool
	case string:
		return TypeString
	case int64, uint64:
		return TypeInt
	case float64:
		if v == math.Trunc(v) {
			return TypeInt
		}
		return TypeNumber
	}
	return TypeAny
}

// Field declares a tile's property or a ruleset's param.
type Field struct {
	Name     string
	Type     Type
	Default  any // nil for none
	Help     string
	Choices  []string
	Min, Max *float64
}

// ParseValue converts and validates text, as typed in a form or on the command line.
func (f Field) ParseValue(text string) (any, error) {
	var value any = text
	word := strings.ToLower(strings.TrimSpace(text))
	switch f.Type {
	case TypeBool:
		switch word {
		case "true", "yes", "on", "1":
			value = true
		case "false", "no", "off", "0":
			value = false
		}
	case TypeInt, TypeNumber:
		if number, ok := ParseNumber(word); ok {
			value = number
		}
	case TypeLinks:
		value = parseLinks(text)
	case TypeChoice:
		if i := slices.IndexFunc(f.Choices, func(c string) bool { return strings.EqualFold(c, word) }); i >= 0 {
			value = f.Choices[i]
		}
	}
	return value, f.CheckValue(value)
}

// CheckValue returns an error if value has the wrong type for f, or is out of range.
func (f Field) CheckValue(value any) error {
	expected := f.describeViolation(value)
	if expected == "" {
		return nil
	}
	if text, ok := value.(string); ok {
		return fmt.Errorf("%s must be %s, not %.40q", f.Name, expected, text)
	}
	return fmt.Errorf("%s must be %s, not %.40s", f.Name, expected, FormatValue(value))
}

// describeViolation returns the requirement that value does not meet, or "" if it is valid.
func (f Field) describeViolation(value any) string {
	text, isString := value.(string)
	switch f.Type {
	case TypeAny:
	case TypeBool:
		if _, ok := value.(bool); !ok {
			return "true or false"
		}
	case TypeInt, TypeNumber:
		n, isNumber := ToFloat(value)
		isFinite := isNumber && !math.IsNaN(n) && !math.IsInf(n, 0)
		switch {
		case f.Type == TypeInt && (!isFinite || n != math.Trunc(n)):
			return "a whole number"
		case !isFinite:
			return "a number"
		case f.Min != nil && n < *f.Min:
			return "at least " + FormatValue(*f.Min)
		case f.Max != nil && n > *f.Max:
			return "at most " + FormatValue(*f.Max)
		}
	case TypeLinks:
		if items, ok := value.([]any); !ok || slices.ContainsFunc(items, isNotString) {
			return "a list of links"
		}
	case TypeChoice:
		if !isString || !slices.Contains(f.Choices, text) {
			return "one of " + strings.Join(f.Choices, ", ")
		}
	default:
		if !isString {
			return "text (put it in quotes)"
		}
	}
	return ""
}

func isNotString(value any) bool {
	_, isString := value.(string)
	return !isString
}

// parseLinks splits text, which may be in square brackets, at its commas.
func parseLinks(text string) []any {
	links := []any{}
	for item := range strings.SplitSeq(strings.Trim(text, "[] "), ",") {
		if link := strings.TrimSpace(item); link != "" {
			links = append(links, link)
		}
	}
	return links
}

// Links returns the non-empty links in value, if f has the type [TypeLink] or [TypeLinks].
func (f Field) Links(value any) (links []string) {
	var items []any
	switch f.Type {
	case TypeLink:
		items = []any{value}
	case TypeLinks:
		items, _ = value.([]any)
	}
	for _, item := range items {
		if link, _ := item.(string); link != "" {
			links = append(links, link)
		}
	}
	return links
}

// FormatValue returns value as text that [Field.ParseValue] accepts. It returns "" for nil.
func FormatValue(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = FormatValue(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}
