package exchange

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"tilery/internal/diag"
)

// Length limits, in runes.
const (
	maxSlugLength  = 48
	maxLabelLength = 120
)

var windowsDevicePattern = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// MakeSlug converts untrusted text to a short lower-case identifier that is a safe file name on
// every operating system. It returns fallback if text has no letter or digit.
func MakeSlug(text, fallback string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slug := strings.TrimRight(truncateRunes(strings.Join(words, "_"), maxSlugLength), "_")
	if windowsDevicePattern.MatchString(slug) {
		return slug + "_"
	}
	return cmp.Or(slug, fallback)
}

// MakeLabel converts untrusted text to one short printable line. It returns fallback if that is blank.
func MakeLabel(text, fallback string) string {
	line := strings.TrimSpace(diag.SanitizeLine(text))
	return cmp.Or(strings.TrimSpace(truncateRunes(line, maxLabelLength)), fallback)
}

func truncateRunes(text string, maxLength int) string {
	runeCount := 0
	for offset := range text {
		if runeCount == maxLength {
			return text[:offset]
		}
		runeCount++
	}
	return text
}

// NameAllocator allocates names that are unique, ignoring case. The zero value is ready to use.
type NameAllocator struct {
	lastSuffixes map[string]int // by lower-case name; 1 if only the name itself is allocated
}

// ReserveName marks name as allocated, if it is not yet.
func (n *NameAllocator) ReserveName(name string) {
	if n.lastSuffixes[strings.ToLower(name)] == 0 {
		n.AllocateName(name)
	}
}

// AllocateName allocates and returns name, with a suffix such as "_2" if it is already allocated.
func (n *NameAllocator) AllocateName(name string) string {
	if n.lastSuffixes == nil {
		n.lastSuffixes = map[string]int{}
	}
	candidate, key := name, strings.ToLower(name)
	for n.lastSuffixes[strings.ToLower(candidate)] > 0 {
		n.lastSuffixes[key]++
		candidate = name + "_" + strconv.Itoa(n.lastSuffixes[key])
	}
	n.lastSuffixes[strings.ToLower(candidate)] = 1
	return candidate
}
