package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tilery/internal/must"
)

var (
	fencedBlockPattern = regexp.MustCompile("(?s)```(yaml|lua|console)\n(.*?)```")
	fileHeaderPattern  = regexp.MustCompile(`^(?:#|--) (\S+\.(?:yaml|lua))(, continued)?\n`)
	shellWordPattern   = regexp.MustCompile(`'[^']*'|\S+`)
)

// A guide's blocks that start with a file's name are written to that file, and
// its console blocks must then print just what they show.
func TestGuideExamplesProduceShownOutput(t *testing.T) {
	for _, page := range []string{"tutorial.md", "lua.md", "lua-tools.md"} {
		t.Run(page, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join("../../docs", page))
			if err != nil {
				t.Fatal(err)
			}
			dir, files := t.TempDir(), map[string]string{}
			for _, block := range fencedBlockPattern.FindAllStringSubmatch(string(text), -1) {
				if block[1] == "console" {
					runTranscript(t, dir, block[2])
					continue
				}
				header := fileHeaderPattern.FindStringSubmatch(block[2])
				if header == nil {
					t.Fatalf("this block names no file, so it is not tested:\n%s", block[2])
				}
				files[header[1]] += block[2]
				must.Do(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(header[1])), 0o755))
				if err := os.WriteFile(filepath.Join(dir, header[1]), []byte(files[header[1]]), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func runTranscript(t *testing.T, dir, transcript string) {
	for _, step := range strings.Split("\n"+transcript, "\n$ ")[1:] {
		line, expected, _ := strings.Cut(step, "\n")
		var args []string
		for _, word := range shellWordPattern.FindAllString(line, -1) {
			args = append(args, strings.Trim(word, "'"))
		}
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = dir
		if got, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(got)) != strings.TrimSpace(expected) {
			t.Errorf("$ %s\n%s%v\nbut the page shows\n%s", line, got, err, expected)
		}
	}
}

var linkPattern = regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`)

func TestDocumentationLinksResolve(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range linkPattern.FindAllStringSubmatch(fencedBlockPattern.ReplaceAllString(string(text), ""), -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			if _, err := os.Stat(target); err != nil || m[2] != "" && !hasHeading(target, m[2]) {
				t.Errorf("%s: the link %s has no target", page, m[0][1:])
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	text, _ := os.ReadFile(page)
	for line := range strings.Lines(string(text)) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(line), "")
		if strings.HasPrefix(line, "#") && strings.ReplaceAll(strings.TrimSpace(words), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestArchitecturePageListsEveryPackage(t *testing.T) {
	page := string(must.Get(os.ReadFile("../../docs/architecture.md"))(t))
	must.Do(t, fs.WalkDir(os.DirFS("../.."), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "node_modules" {
			return fs.SkipDir
		}
		if directory := path.Dir(name); path.Ext(name) == ".go" && !strings.Contains(page, "`"+directory+"`") {
			t.Errorf("docs/architecture.md does not list %s", directory)
			return fs.SkipDir
		}
		return err
	}))
}
