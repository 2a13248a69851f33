package yamldoc_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tilery/internal/yamldoc"
)

// modelEntry is what the generator knows about an entry that it wrote.
type modelEntry struct {
	comments []string // those that the entry owns, including all inside its value
	children []*modelEntry
}

// documentGenerator writes random YAML in which every key, value and comment is unique.
type documentGenerator struct {
	*rand.Rand
	text        strings.Builder
	lastID      int
	comments    []string
	anchorNames []string
}

func (g *documentGenerator) newID(prefix string) string {
	g.lastID++
	return fmt.Sprintf("%s%d_", prefix, g.lastID)
}

func (g *documentGenerator) writeLine(indent int, content string) {
	g.text.WriteString(strings.Repeat(" ", indent) + content + "\n")
}

// newComment returns a comment, or "" two times out of three.
func (g *documentGenerator) newComment(prefix string) string {
	if g.IntN(3) > 0 {
		return ""
	}
	id := g.newID("c")
	g.comments = append(g.comments, id)
	return prefix + id
}

func (g *documentGenerator) writeComment(indent int, prefix, suffix string) {
	if comment := g.newComment(prefix); comment != "" {
		g.writeLine(indent, comment+suffix)
	}
}

func (g *documentGenerator) writeCollection(indent, depth int, isList bool) (entries []*modelEntry) {
	for range 1 + g.IntN(4) {
		key := "-"
		if isList {
			g.writeComment(indent, "# - ", "")
		} else {
			key = g.newID("k") + ":"
			g.writeComment(indent, "# ", ": off")
		}
		g.writeComment(indent, "# Detached ", "\n")
		firstComment := len(g.comments)
		g.writeComment(indent, "# Attached ", "")
		children := g.writeValue(indent, depth, key)
		g.writeComment(indent+1, "# Trailing ", "")
		entries = append(entries, &modelEntry{slices.Clone(g.comments[firstComment:]), children})
	}
	return entries
}

func (g *documentGenerator) writeValue(indent, depth int, key string) []*modelEntry {
	inlineComment := g.newComment(" # Inline ")
	switch choice := g.IntN(7 + 3*depth); {
	case choice == 0:
		g.writeLine(indent, key+" |"+inlineComment)
		g.writeLine(indent+2, g.newID("v"))
		g.writeLine(indent+2, g.newID("v"))
	case choice == 1:
		name := g.newID("a")
		g.anchorNames = append(g.anchorNames, name)
		value := []string{"%s" + inlineComment, "{k: %s}" + inlineComment, "|" + inlineComment + "\n" + strings.Repeat(" ", indent+2) + "%s"}[g.IntN(3)]
		g.writeLine(indent, key+" &"+name+" "+fmt.Sprintf(value, g.newID("v")))
	case choice <= 3 && g.anchorNames != nil:
		g.writeLine(indent, key+" *"+g.anchorNames[g.IntN(len(g.anchorNames))]+inlineComment)
	case choice == 4:
		return g.writeFlowList(indent, key, inlineComment)
	case choice < 7:
		g.writeLine(indent, key+" "+g.newID("v")+inlineComment)
	default:
		g.writeLine(indent, key+inlineComment)
		return g.writeCollection(indent+2+2*g.IntN(2), depth-1, g.IntN(2) == 0)
	}
	return nil
}

func (g *documentGenerator) writeFlowList(indent int, key, inlineComment string) (items []*modelEntry) {
	g.writeLine(indent, key+" ["+inlineComment)
	for range 1 + g.IntN(3) {
		firstComment := len(g.comments)
		g.writeComment(indent+2, "# Attached ", "")
		g.writeLine(indent+2, g.newID("v")+","+g.newComment(" # Inline "))
		items = append(items, &modelEntry{comments: slices.Clone(g.comments[firstComment:])})
	}
	g.writeComment(indent+2, "# Footer ", "")
	g.writeLine(indent+2, "]")
	return items
}

// editRandomly removes and reorders entries of n at every depth, and appends the comments that they owned to removedComments.
func editRandomly(random *rand.Rand, n *yamldoc.Node, model []*modelEntry, removedComments *[]string) *yamldoc.Node {
	if model == nil {
		return n
	}
	var entries []yamldoc.Entry
	for i, entry := range n.Entries() {
		if random.IntN(5) == 0 {
			*removedComments = append(*removedComments, model[i].comments...)
			continue
		}
		entry.Value = editRandomly(random, entry.Value, model[i].children, removedComments)
		entries = append(entries, entry)
	}
	if random.IntN(2) == 0 {
		random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	}
	return n.WithEntries(newCollection(n.Kind, entries))
}

var uniqueID = regexp.MustCompile(`[cv]\d+_`)

// assertIDCounts fails if a comment or a value occurs twice in text, or if its comments are not expectedComments.
func assertIDCounts(t *testing.T, text string, expectedComments []string) {
	t.Helper()
	ids := uniqueID.FindAllString(text, -1)
	slices.Sort(ids)
	if len(slices.Compact(slices.Clone(ids))) != len(ids) {
		t.Fatalf("a comment or a shared value is duplicated in\n%s", text)
	}
	comments := slices.DeleteFunc(ids, func(id string) bool { return id[0] != 'c' })
	if !slices.Equal(comments, slices.Sorted(slices.Values(expectedComments))) {
		t.Fatalf("expected the comments %v in\n%s", expectedComments, text)
	}
}

// assertLineEndingsKept fails if a line with a unique ID is in both texts, with different endings.
func assertLineEndingsKept(t *testing.T, before, after string) {
	t.Helper()
	originalLines := map[string]string{}
	for line := range strings.Lines(before) {
		originalLines[strings.TrimRight(line, "\r\n")] = line
	}
	for line := range strings.Lines(after) {
		original, found := originalLines[strings.TrimRight(line, "\r\n")]
		mayBeFormerAlias := strings.Contains(line, "&")
		if found && uniqueID.MatchString(line) && !mayBeFormerAlias && line != original {
			t.Fatalf("the line %q has become %q in\n%s", original, line, after)
		}
	}
}

func TestRandomEditsKeepCommentsAnchorsAndLineEndings(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			generator := &documentGenerator{Rand: rand.New(rand.NewPCG(seed, 0))}
			generator.writeLine(0, "first: entry") // no entry owns the comments at the top of a file
			model := append([]*modelEntry{{}}, generator.writeCollection(0, 2, false)...)
			var mixed strings.Builder
			for line := range strings.Lines(generator.text.String()) {
				mixed.WriteString(strings.TrimSuffix(line, "\n") + []string{"\n", "\r\n"}[generator.IntN(2)])
			}
			text := mixed.String()
			t.Logf("the input is\n%s", text)

			formatted := formatText(t, text)
			assertIDCounts(t, formatted, generator.comments)
			if again := formatText(t, formatted); again != formatted {
				t.Fatalf("formatting again turns\n%s\ninto\n%s", formatted, again)
			}

			doc := parseDoc(t, text)
			var removedComments []string
			edited := rewriteDoc(t, doc, editRandomly(generator.Rand, doc.Root, model, &removedComments))
			isRemoved := func(comment string) bool { return slices.Contains(removedComments, comment) }
			assertIDCounts(t, edited, slices.DeleteFunc(generator.comments, isRemoved))
			assertLineEndingsKept(t, text, edited)
		})
	}
}
