package life

import (
	"regexp"
	"slices"
	"strings"

	"tilery/tilemap/convert/exchange"
)

var (
	birthFirstPattern    = regexp.MustCompile(`^b(?<birth>[0-8]*)[/_]?s(?<survival>[0-8]*)$`)
	survivalFirstPattern = regexp.MustCompile(`^s?(?<survival>[0-8]*)(?:/b?|b)(?<birth>[0-8]*)$`)
)

// normalizeRule returns the pattern's rule in the form B3/S23, or an error if the life
// ruleset cannot run it.
func (p *pattern) normalizeRule(job *exchange.Job) (string, error) {
	if rule, ok := parseRule(p.rule); ok {
		return rule, nil
	}
	return "", job.Errorf(p.ruleLineNumber,
		"the rule %.60q cannot be run: the life ruleset has two states, eight neighbours and dead edges, with a rule such as B3/S23", p.rule)
}

// isRuleText distinguishes a rule, supported or not, from a comment that starts with #r.
func isRuleText(text string) bool {
	_, isSupported := parseRule(text)
	return isSupported || strings.Contains(text, "/") && !strings.Contains(text, " ")
}

// parseRule converts a rule's name or notation to the form B3/S23. The default is Life.
func parseRule(text string) (rule string, ok bool) {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	switch text {
	case "", "life", "conway":
		return "B3/S23", true
	case "highlife":
		return "B36/S23", true
	case "seeds":
		return "B2/S", true
	case "daynight":
		return "B3678/S34678", true
	}
	for _, notation := range []*regexp.Regexp{birthFirstPattern, survivalFirstPattern} {
		if match := notation.FindStringSubmatch(text); match != nil {
			birth, survival := match[notation.SubexpIndex("birth")], match[notation.SubexpIndex("survival")]
			return "B" + sortUniqueDigits(birth) + "/S" + sortUniqueDigits(survival), true
		}
	}
	return "", false
}

func sortUniqueDigits(digits string) string {
	return string(slices.Compact(slices.Sorted(slices.Values([]byte(digits)))))
}
