package convert_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/sokoban"
)

const sokobanBoard = "#####\n#@$.#\n#####\n"

const sokobanCollection = `:: A remark on the format
Collection: Two rooms
Author: A. Keeper
Share it freely.
**********

#1
#####
#@$.#
#####
Comment:
#### not a board
####
Comment-End:

Solution
rrrrllll

Second
--4#|3#--#|#p-b.#|2(3#)
Author: Someone else
`

func TestSokobanCollection(t *testing.T) {
	pack, levels := importAsPack(t, createFile(t, "set.txt", sokobanCollection))
	assertEqual(t, "pack", fmt.Sprintf("%q", []string{pack.Name, pack.Author, pack.Credits}), `["Two rooms" "A. Keeper" "Share it freely.\n**********"]`)
	assertEqual(t, "levels", fmt.Sprint(pack.Levels), "[01.yaml 02.yaml]")
	assertEqual(t, "titles", levels[0].Map.Info().Name+" "+levels[1].Map.Info().Name, "#1 Second")
	assertEqual(t, "author", levels[1].Map.Info().Author, "Someone else")
	assertEqual(t, "floor", formatLayer(levels[1].Map, "floor"),
		"- - wall wall wall wall / wall wall wall floor floor wall / wall floor floor floor floor wall / wall wall wall wall wall wall")
	assertEqual(t, "status", playMoves(t, levels[1], "right right").Status(), game.Won)
	path, _ := exportMap(t, levels[0], ".xsb")
	assertContains(t, readFile(t, path), "#####\n#@$.#\n#####\nTitle: #1\n", "rrrrllll", ":: A remark on the format\n")
}

// readCollection parses text, in which | is a line break and BOARD is a small board.
func readCollection(text string) (*exchange.Pack, error) {
	text = strings.NewReplacer("|", "\n", "BOARD", strings.TrimSpace(sokobanBoard)).Replace(text)
	return sokoban.Read(&exchange.Job{Source: "file.sok"}, text)
}

// describeCollection returns "name/author/text" for the pack and then for each level.
func describeCollection(pack *exchange.Pack) string {
	entries := []string{pack.Name + "/" + pack.Author + "/" + pack.Credits}
	for _, level := range pack.Levels {
		info := level.Map.Info()
		entries = append(entries, info.Name+"/"+info.Author+"/"+exchange.GetMetadata(info.Foreign, "sokoban").Text("notes"))
	}
	return strings.ReplaceAll(strings.Join(entries, ", "), "\n", "|")
}

func TestSokobanTextIsAssignedToItsLevel(t *testing.T) {
	for _, test := range []struct{ name, text, expected string }{
		{"title lines", "One||BOARD||20240101||BOARD", "file//, One//, 20240101//"},
		{"no blank lines", "; 1|BOARD|; 2|BOARD", "file//, 1//, 2//"},
		{"title directly after the previous board", "One|BOARD|Two||BOARD", "file//, One//, Two//"},
		{"number and quoted name", "Level 1|'Ash'||BOARD||Level 2|'Elm'||BOARD", "file//, Level 1 'Ash'//, Level 2 'Elm'//"},
		{"titles that look like moves or a row", "A||BOARD||B|BOARD||D||BOARD||Lull||BOARD", "file//, A//, B//, D//, Lull//"},
		{"title between rules", "-----|One|-----|BOARD||-----|Two|-----|BOARD", "file//-----, One//-----||-----, Two//-----"},
		{"title after a comment block", ";1|BOARD|Comment:|a||b|Comment-End:|;x|BOARD", "file//, 1//Comment:|a||b|Comment-End:, x//"},

		{"properties below", "Title: Set|Author: Ed||BOARD|Title: Ash|Author: Al||BOARD|Title: Elm", "Set/Ed/, Ash/Al/, Elm//"},
		{"properties below, with no blank lines", "BOARD|Title: Ash|BOARD|Title: Elm", "file//, Ash//, Elm//"},
		{"properties below, after a blank line", "Title: Set||BOARD||Title: Ash||BOARD||Title: Elm", "Set//, Ash//, Elm//"},
		{"notes below all but the last", "Author: Ed||One||BOARD||Author: Al|easy||Two||BOARD", "file/Ed/, One/Al/easy, Two//"},
		{"notes below, then an untitled level", "One||BOARD||easy|very||BOARD", "file//, One//easy|very, 2//"},
		{"single notes below", "One||BOARD|easy||Two||BOARD|hard", "file//, One//easy, Two//hard"},
		{"titles below", "; Set||BOARD|; 7||BOARD|; 8", "file//Set, 7//, 8//"},
		{"titles below, after a blank line", "BOARD||Ash||BOARD||Elm", "file//, Ash//, Elm//"},

		{"comments above", ";Set||Level 1|;Author: Al|;Title: Ash|'x'|BOARD||Level 2|;Author: Bo|;Title: Elm|BOARD", "file//Set, Ash/Al/'x', Elm/Bo/"},
		{"properties above", "Title: Ash|Author: Al|BOARD||Title: Elm|Author: Bo|BOARD", "file//, Ash/Al/, Elm/Bo/"},
		{"properties above, with no blank lines", "Title: Ash|Author: Al|BOARD|Title: Elm|Author: Bo|BOARD", "file//, Ash/Al/, Elm/Bo/"},
		{"properties above a blank line", "Title: Set||Title: Ash|Author: Al||BOARD||Title: Elm||BOARD||BOARD", "Set//, Ash/Al/, Elm//, 3//"},
		{"properties above, in the header's paragraph", "Collection: Set|Author: Ed|Title: Ash|BOARD||Title: Elm|BOARD", "Set/Ed/, Ash//, Elm//"},
		{"properties after a heading", "; 1||Author: Al||BOARD||; 2||Author: Bo||BOARD", "file//, 1/Al/, 2/Bo/"},
		{"notes above", "Ash|easy||BOARD||Elm|hard||BOARD", "file//, Ash//easy, Elm//hard"},
		{"notes above, with a footer", "; 1|; easy||BOARD||; 2|; hard||BOARD||The end", "file//, 1//; easy, 2//; hard||The end"},
		{"properties above and below", "Title: Ash|BOARD|Author: Al||Title: Elm|BOARD|Author: Bo", "file//, Ash/Al/, Elm/Bo/"},
		{"properties above the only board", "Title: Ash|Author: Al||BOARD", "Ash/Al/, Ash/Al/"},
		{"properties above, with solutions", "Title: Ash|BOARD|Solution|R||Title: Elm|BOARD|Solution|R", "file//, Ash//Solution|R, Elm//Solution|R"},

		{"a solution's author", "One||BOARD||Best||R|Author: Solver", "file//, One//Best||R|Author: Solver"},
		{"a solution with spaces", "BOARD||Solution||lr lr R||BOARD", "file//, 1//Solution||lr lr R, 2//"},
		{"a property in a comment block", "One|BOARD|Comment:|Author: Quoted|Comment-End:", "file//, One//Comment:|Author: Quoted|Comment-End:"},
		{"two names for the collection", "Collection: Set|Title: Subtitle||One||BOARD", "Set//Title: Subtitle, One//"},
	} {
		t.Run(test.name, func(t *testing.T) {
			pack := must.Get(readCollection(test.text))(t)
			assertEqual(t, "import", describeCollection(pack), test.expected)
			job := &exchange.Job{Source: "file.sok"}
			exported := must.Get(sokoban.Write(job, pack))(t)
			assertEqual(t, "round trip", describeCollection(must.Get(sokoban.Read(job, string(exported)))(t)), test.expected)
		})
	}
}

func TestSokobanRoundTripKeepsEveryLine(t *testing.T) {
	lineFormats := []string{
		"", "", ";", "BOARD|", "BOARD|note %s", "note %s", "; %s", ":: %s", "'%s'", "Level 3 %s", "Title: %s", "Author: %s",
		";Title: %s", "Collection: %s", "Copyright: %s", "Comment:|%s|Comment-End:", "Solution %s|rrUl", strings.Repeat("long ", 30) + "%s",
	}
	rapid.Check(t, func(t *rapid.T) {
		formats := rapid.SliceOfN(rapid.SampledFrom(lineFormats), 0, 14).Draw(t, "lines")
		boardIndex := rapid.IntRange(0, len(formats)).Draw(t, "boardIndex")
		var text strings.Builder
		var markers []string
		for i, format := range append(formats, "") {
			if i == boardIndex {
				text.WriteString("BOARD||")
			}
			marker := fmt.Sprintf("m%dx", i)
			text.WriteString(strings.ReplaceAll(format, "%s", marker) + "|")
			if strings.Contains(format, "%s") {
				markers = append(markers, marker)
			}
		}
		pack, err := readCollection(text.String())
		if err != nil {
			t.Fatal(err)
		}
		exported, err := sokoban.Write(&exchange.Job{}, pack)
		if err != nil {
			t.Fatal(err)
		}
		for _, marker := range markers {
			if !strings.Contains(string(exported), marker) {
				t.Fatalf("%s of %q is missing from:\n%s", marker, text.String(), exported)
			}
		}
	})
}

func TestSokobanEmptyInteriorRow(t *testing.T) {
	for _, row := range []string{"-", "___", "5-"} {
		file := importContent(t, "a.sok", sokobanBoard+row+"\n#####\n", convert.Options{})
		assertEqual(t, "size with "+row, file.Map.Size(), tilemap.Pt(5, 5))
		path, _ := exportMap(t, file, ".sok")
		assertContains(t, readFile(t, path), sokobanBoard+"-\n#####\n")
	}
	pack := must.Get(readCollection("BOARD|-----|BOARD|-"))(t)
	assertEqual(t, "boards separated by dashes", len(pack.Levels), 2)
	assertEqual(t, "size before a final dash", pack.Levels[1].Map.Size(), tilemap.Pt(5, 3))
}

func TestSingleSokobanMapKeepsCollectionCredits(t *testing.T) {
	info := importContent(t, "a.sok", "Collection: Set\nAuthor: Ed\nFree to share.\n\nOne\n"+sokobanBoard+"Author: Al\n", convert.Options{}).Map.Info()
	assertEqual(t, "author", info.Author, "Al")
	assertEqual(t, "credits", info.Credits, "Collection: Set\nCollection author: Ed\nFree to share.")
}

func TestSLCCollection(t *testing.T) {
	const document = `<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="SokobanLev.xsd">
  <Title>Caf` + "\xe9" + `</Title>
  <Description>
    Two rooms.
    Both easy.
  </Description>
  <Url>example.org</Url>
  <LevelCollection Copyright="Ed" MaxWidth="6" MaxHeight="5">
    <Level Id="Ash &amp; Elm" Width="5" Height="3"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
    <Level Id="2" Copyright="Al" Difficulty="3">
      <L> #####</L><L> #.$@#</L><L> #####</L><L/><L>#</L><Solution>L</Solution>
    </Level>
  </LevelCollection>
</SokobanLevels>`
	for _, name := range []string{"set.slc", "set.xml"} {
		pack, levels := importAsPack(t, createFile(t, name, document))
		imported := &exchange.Pack{Name: pack.Name, Author: pack.Author, Credits: pack.Credits}
		for _, level := range levels {
			imported.Levels = append(imported.Levels, exchange.Level{Map: level.Map})
		}
		assertEqual(t, name, describeCollection(imported), "Café/Ed/Two rooms.|Both easy.|Url: example.org, Ash & Elm//, 2/Al/Difficulty: 3|Solution: L")
		assertEqual(t, "size", levels[1].Map.Size(), tilemap.Pt(6, 5))
		assertEqual(t, "status", playMoves(t, levels[1], "left").Status(), game.Won)
	}
}

func TestSokobanExportClosesOpenBoard(t *testing.T) {
	path, _ := exportMap(t, importContent(t, "a.txt", "@$x", newLegendOptions("$=box,x=goal")), ".sok")
	assertContains(t, readFile(t, path), "\n ###\n#@$.#\n ###\n")
}

func TestSokobanImportReportsOpenBoard(t *testing.T) {
	const closedBoard, openBoard = sokobanBoard + "\n", "#####\n#@$.#\n#   #\n\n"
	directory := createDirectory(t, fileSet{"cut.xsb": closedBoard + openBoard, "gap.xsb": openBoard + closedBoard})
	_, err := convert.Formats().Import(filepath.Join(directory, "cut.xsb"), "", convert.Options{})
	assertErrorContains(t, err, "cut.xsb:5: the board that starts here has no wall")
	_, warnings := importToPath(t, filepath.Join(directory, "gap.xsb"), "", convert.Options{})
	assertEqual(t, "warnings", warnings, "level 1, on line 1, has a gap in its wall at 3,2")
}
