//go:build !prebuilt

package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeFilePattern = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// collectNotices returns the licence files of Go at goRoot, and of each module that the build
// in directory links. Components with the same text share one copy of it.
func collectNotices(ctx context.Context, directory, goRoot string) (string, error) {
	listing, err := runGo(ctx, directory, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", mainPackage)
	if err != nil {
		return "", err
	}
	components := append(strings.FieldsFunc(listing, func(char rune) bool { return char == '\n' }), "Go "+goRoot)
	slices.Sort(components)

	var texts []string
	namesByText := map[string][]string{}
	for _, component := range slices.Compact(components) {
		name, componentDirectory, _ := strings.Cut(component, " ")
		text, err := readNoticeFiles(componentDirectory)
		if err != nil {
			return "", err
		}
		if namesByText[text] == nil && text != "" {
			texts = append(texts, text)
		}
		namesByText[text] = append(namesByText[text], name)
	}
	var notices strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&notices, "==== %s ====\n\n%s", strings.Join(namesByText[text], ", "), text)
	}
	return notices.String(), nil
}

// readNoticeFiles returns the concatenated licence files in directory.
func readNoticeFiles(directory string) (string, error) {
	entries, err := os.ReadDir(directory)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, entry := range entries {
		if entry.IsDir() || !noticeFilePattern.MatchString(entry.Name()) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(directory, entry.Name()))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "%s\n\n", strings.TrimSpace(string(data)))
	}
	return text.String(), nil
}
