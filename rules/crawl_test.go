package rules_test

import (
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

// startCrawl starts a painted first floor. In its rows @ is the player, and the rest is as the screen shows it.
func startCrawl(t *testing.T, rows ...string) *game.Game {
	t.Helper()
	text := `size: [12, 8]
tiles:
  poison: {layer: doodad, tags: [item], props: {hp: -25, attack: -9, each_floor: 0}}
  feast: {layer: doodad, tags: [item], props: {hp: 5, each_floor: 0}}
layers:
`
	for _, l := range []struct{ name, legend, symbols, rest string }{
		{"floor", `{"#": wall, ",": floor}`, "#", ","},
		{"doodad", `{"!": potion, "?": scroll, ">": stairs, "-": poison, "+": feast}`, "!?>-+", "."},
		{"mob", `{"@": player, "r": rat, "O": ogre}`, "@rO", "."},
	} {
		text += "  " + l.name + ":\n    legend: " + l.legend + "\n    rows: |\n"
		for y := range 8 {
			row := strings.Repeat("#", 12)
			if y < len(rows) {
				row = (rows[y] + row)[:12]
			}
			text += "      " + strings.Map(func(r rune) rune {
				if strings.ContainsRune(l.symbols, r) {
					return r
				}
				return rune(l.rest[0])
			}, row) + "\n"
		}
	}
	return must.Get(game.New(loadLevelFromTexts(t, "crawl", "floor.yaml", text), 0))(t)
}

func getStat(g *game.Game, name string) int { return int(g.State().(map[string]any)[name].(float64)) }

func TestCrawlMonstersSleepInTheFogAndThenChaseAroundWalls(t *testing.T) {
	g := startCrawl(t, "@   ", "### ", "r   ")
	ratStart := tilemap.Pt(0, 2)
	playMoves(t, g, "wait*9")
	if g.Visibility(ratStart) != game.Unseen || g.Map().Mobs().At(ratStart) == tilemap.Empty {
		t.Fatal("the rat should be asleep and unseen")
	}
	playMoves(t, g, "right*3 down*2 up*2 left*3")
	if messages := playMoves(t, g, "wait*4"); !strings.Contains(messages, "The rat hits you") || g.Visibility(ratStart) != game.Remembered {
		t.Errorf("the rat should have followed, and its lair be remembered: %q", messages)
	}
	playMoves(t, g, "right*2")
	if getStat(g, "hp") == 20 {
		t.Error("its bites did nothing")
	}
}

func TestCrawlHeavyBlowsAreShownAndCanBeDodged(t *testing.T) {
	g := startCrawl(t, " @O")
	playMoves(t, g, "wait*2")
	if g.Map().Layer(tilemap.Effect).Tile(tilemap.Pt(1, 0)).Name != "danger" {
		t.Fatal("no warning under the player")
	}
	playMoves(t, g, "left")
	if getStat(g, "hp") != 20 {
		t.Errorf("health is %d after a dodge", getStat(g, "hp"))
	}
	playMoves(t, g, "undo wait")
	if getStat(g, "hp") > 15 {
		t.Errorf("health is %d after the blow", getStat(g, "hp"))
	}
	for g.Status() == game.Playing && len(g.Moves()) < 20 {
		playMoves(t, g, "wait")
	}
	if g.Status() != game.Lost {
		t.Error("standing still should be fatal")
	}
}

func TestCrawlItems(t *testing.T) {
	g := startCrawl(t, "@!?   r")
	if messages := playMoves(t, g, "fire drink"); messages != "You have no scroll.\nYou are not hurt." {
		t.Errorf("got the messages %q", messages)
	}
	playMoves(t, g, "right*2 wait*5")
	if messages := playMoves(t, g, "fire"); !strings.Contains(messages, "burns the rat, and it dies") || getStat(g, "scrolls") != 0 || getStat(g, "hp") == 20 {
		t.Errorf("got the messages %q, with %v", messages, g.State())
	}
	playMoves(t, g, "drink")
	if getStat(g, "hp") != 20 || getStat(g, "potions") != 1 {
		t.Errorf("after a potion: %v", g.State())
	}
}

func TestCrawlItemsOfAnyAmount(t *testing.T) {
	g := startCrawl(t, "-@+")
	if messages := playMoves(t, g, "right drink"); !strings.Contains(messages, "You are not hurt.") || getStat(g, "hp") != 25 {
		t.Errorf("got the messages %q, with %v", messages, g.State())
	}
	playMoves(t, g, "undo*2 left")
	if g.Status() != game.Lost || getStat(g, "hp") != 0 || getStat(g, "attack") != 0 {
		t.Errorf("after poison the game is %s, with %v", g.Status(), g.State())
	}
}

func TestCrawlFloorsCanAlwaysBeFinished(t *testing.T) {
	for _, size := range []string{"12, 8", "38, 18"} {
		for floors, end := range map[string]string{"1": "dragon", "2": "stairs"} {
			level := loadLevelFromTexts(t, "crawl", "floor.yaml", "size: ["+size+"]\nparams: {floors: "+floors+"}\nlayers: {}")
			for seed := range uint64(25) {
				m := must.Get(game.New(level, seed))(t).Map()
				start, _ := game.FindPlayer(m)
				ends, _ := m.Tileset().Lookup(end)
				if m.FloodFill(start, m.PassableMask(), tilemap.FourConnected).And(m.MatchMask(ends)).Len() != 1 {
					t.Fatalf("size %s, seed %d: no way to the %s", size, seed, end)
				}
			}
		}
	}
}

func TestCrawlHintsIgnoreUnseenCells(t *testing.T) {
	var hints []string
	for _, hidden := range []string{"       ", "!  #  >", ">  #  !", "O  #  r"} {
		hint := must.Get(startCrawl(t, "   @   ", " ##### ", hidden).FindHint())(t)
		hints = append(hints, hint.Move.String()+hint.Reason)
		if hints[0] != hints[len(hints)-1] {
			t.Errorf("the hints differ with what is unseen: %q", hints)
		}
	}
}

func TestCrawlClearsPassabilityOverridesOnNextFloor(t *testing.T) {
	rows := "      ,,,,,,,,,,,,\n"
	g := must.Get(game.New(loadLevelFromTexts(t, "crawl", "floor.yaml", "size: [12, 8]\nlayers:\n  floor:\n    legend: {',': floor}\n    rows: |\n"+strings.Repeat(rows, 8)+
		"  doodad: {cells: [{at: [1, 0], tile: stairs}]}\n  mob: {cells: [{at: [0, 0], tile: player}]}\n"+
		"passability:\n  rows: |\n      oooooooooooo\n"+strings.Repeat(strings.ReplaceAll(rows, ",", "x"), 7)), 0))(t)
	playMoves(t, g, "right")
	for p := range tilemap.IteratePoints(g.Map().Bounds()) {
		if g.Map().IsPassable(p) == g.Map().Layer(tilemap.Floor).Tile(p).Solid {
			t.Fatalf("on floor %d, cell %v does not follow its tile", getStat(g, "floor"), p)
		}
	}
}
