package mapfile

import (
	"errors"
	"strings"

	"tilery/internal/yamldoc"
)

// ParseValue parses text, such as the input of a form field, as a YAML value. Blank text gives nil.
func ParseValue(text string) (any, error) {
	doc, err := yamldoc.Parse("", text, nil)
	if err != nil {
		return nil, err
	}
	isOnlyComment := doc.Root == nil && strings.Contains(text, "#")
	if isOnlyComment || doc.Root.TrailingComment() != "" {
		return nil, errors.New("# starts a comment; put the text in quotes")
	}
	return doc.Root.Value(), nil
}

// FormatValue returns value as one line of YAML. It is the inverse of [ParseValue].
func FormatValue(value any) string {
	if value == nil {
		return ""
	}
	return yamldoc.FormatLine(yamldoc.NewNode(value))
}
