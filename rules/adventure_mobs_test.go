package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap"
)

const (
	healthParams = "params: {health: 3}\n"
	usesParams   = `params: {health: 3, items: "2 potion, Lamp, rope", uses: "* potion\n  [hurt] [take potion]\n` +
		`* [if lit] lamp\n  Off [forget lit]\n* [else] lamp\n  On [remember lit]"}` + "\n"
)

// formatMobs returns the position of each mob but the player, in row order.
func formatMobs(g *game.Game) string {
	var positions []string
	for at := range tilemap.Mask(tilemap.AllCells).Points(g.Map().Bounds()) {
		if tile := g.Map().Layer("mob").Tile(at); tile != nil && tile.Name != "" && tile.Name != "player" {
			positions = append(positions, fmt.Sprintf("%d,%d", at.X, at.Y))
		}
	}
	return strings.Join(positions, " ")
}

func buildRatCell(at, props string) string {
	return "mob at: [" + at + "], tile: rat, name: rat, props: {" + props + "}"
}

func TestMobsHealthAndInventory(t *testing.T) {
	const (
		postA  = "floor at: [5, 1], name: a"
		postB  = "floor at: [3, 1], name: b"
		stairs = "doodad at: [0, 1], tile: stairs, props: {to: 'yard.yaml#in'}"
		idle   = "Hall 0,0 playing; nothing"
	)
	linkedMap := buildLinkedMap("floor at: [0, 0], name: in", buildRatCell("5, 0", "movement: chase"))
	for _, c := range []struct{ name, startMap, moves, messages, outcome, mobs string }{
		{"no mob acts before the first move", buildStartMap(buildRatCell("5, 0", "movement: chase")), "", "", idle, "5,0"},
		{"chaser stops next to the player", buildStartMap(buildRatCell("5, 0", "movement: chase")), "up*6", "", idle, "1,0"},
		{"chaser is out of range", buildStartMap(buildRatCell("5, 0", "movement: chase, range: 4")), "up*2", "", idle, "5,0"},
		{"chaser avoids a wall", buildStartMap(buildRatCell("3, 0", "movement: chase"), "floor at: [2, 0], tile: wall"), "up*2", "", idle, "2,1"},
		{"chaser on a linked map", buildStartMap(stairs), "down up", "", "Yard 0,0 playing; nothing", "3,0"},
		{"patrol turns back", buildStartMap(buildRatCell("5, 1", "movement: patrol, route: [a, b]"), postA, postB), "up*3", "", idle, "4,1"},
		{"patrol repeats", buildStartMap(buildRatCell("5, 1", "movement: patrol, route: [a, b]"), postA, postB), "up*6", "", idle, "3,1"},
		{"wanderer avoids scripts", buildStartMap(buildRatCell("5, 0", "movement: wander"), "doodad at: [4, 0], tile: coin"), "up", "", idle, "5,1"},
		{"contact erases its mob", buildStartMap(buildRatCell("2, 0", "movement: chase, contact: 'Boo [leave]'")), "up*3", "Boo", idle, ""},
		{"contact erases its mob after a teleport", buildStartMap(buildRatCell("1, 0", "contact: '[teleport yard.yaml#in] [leave]'")), "up", "", "Yard 0,0 playing; nothing", "5,0"},
		{"text erases its mob after a teleport", buildStartMap(buildRatCell("1, 0", "text: '[teleport yard.yaml#in] [leave]'")), "right", "", "Yard 0,0 playing; nothing", "4,0"},
		{"damage loses the game", healthParams + buildStartMap(buildRatCell("1, 0", "damage: 2")), "up*2", "You lose 2 health.\nYou lose 1 health.", "Hall 0,0 lost; Health: 0/3  Bag: nothing", "1,0"},
		{"damage needs health", buildStartMap(buildRatCell("1, 0", "damage: 2")), "up", "", idle, "1,0"},
		{"no contact after a win", healthParams + buildStartMap(buildRatCell("2, 0", "damage: 3"), "doodad at: [1, 0], tile: goal"), "right", "", "Hall 1,0 won; Health: 3/3  Bag: nothing", "2,0"},
		{"trap hurts and pickup heals", healthParams + buildStartMap("doodad at: [1, 0], tile: spikes, props: {damage: 1}", "doodad at: [2, 0], tile: heart, props: {heal: 5}"),
			"right*2", "It's a trap!\nYou lose 1 health.\nYou regain 1 health.", "Hall 2,0 playing; Health: 3/3  Bag: nothing", ""},
		{"fatal command stops its text", healthParams + buildStartMap(buildVillagerCell("[hurt 2] [heal] [hurt 3]\nMore")), "right",
			"You lose 2 health.\nYou regain 2 health.\nYou lose 3 health.", "Hall 0,0 lost; Health: 0/3  Bag: nothing", "1,0"},
		{"walk moves a mob", buildStartMap(buildRatCell("1, 0", "text: '[walk rat a]'"), postA), "right", "", idle, "5,1"},
		{"leave follows a walk", buildStartMap(buildRatCell("1, 0", "text: '[walk rat a] [leave]'"), postA), "right", "", idle, ""},
		{"walk stops before a mob", buildStartMap(buildRatCell("5, 0", ""), "doodad at: [0, 1], tile: sign, props: {text: '[walk rat player]'}"), "down", "", idle, "1,0"},
		{"walk passes a mob", buildStartMap(buildRatCell("1, 0", "text: '[walk player a]'"), postA, "floor at: [1, 1], tile: wall"), "right", "", "Hall 5,1 playing; nothing", "1,0"},
		{"page break", buildStartMap(buildVillagerCell("One [page]\nTwo")), "right", "One\n\f\nTwo", idle, "1,0"},
		{"items are used", usesParams + buildStartMap(), "inventory/1 inventory/1 inventory/2 inventory/3", "On\nOff\nYou lose 1 health.\nNothing happens.",
			"Hall 0,0 playing; Health: 2/3  Bag: Lamp, potion, rope", ""},
		{"closing the bag takes no turn", usesParams + buildStartMap(buildRatCell("5, 0", "movement: chase")), "inventory/4", "",
			"Hall 0,0 playing; Health: 3/3  Bag: Lamp, potion x2, rope", "5,0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := startAdventure(t, c.startMap, linkedMap)
			if messages := playMoves(t, g, c.moves); messages != c.messages {
				t.Errorf("the messages are %q, expected %q", messages, c.messages)
			}
			if outcome := formatOutcome(g); outcome != c.outcome {
				t.Errorf("the outcome is %q, expected %q", outcome, c.outcome)
			}
			if mobs := formatMobs(g); mobs != c.mobs {
				t.Errorf("the mobs are at %q, expected %q", mobs, c.mobs)
			}
		})
	}
}

func TestChaserReturnsWhenPlayerLeavesMap(t *testing.T) {
	startMap := buildStartMap("doodad at: [0, 1], tile: stairs, props: {to: 'yard.yaml#in'}", buildRatCell("4, 0", "movement: chase"))
	g := startAdventure(t, startMap, buildLinkedMap("floor at: [0, 0], name: in"))
	playMoves(t, g, "up up")
	if mobs := formatMobs(g); mobs != "2,0" {
		t.Fatalf("the chaser is at %s", mobs)
	}
	playMoves(t, g, "down")
	mobs, origin := g.Position().Maps["hall.yaml"].Mobs(), tilemap.Pt(4, 0)
	if g.Path() != "yard.yaml" || mobs.Tile(origin) == nil || mobs.Prop(origin, "chase_origin") != nil {
		t.Errorf("in %s, the chaser has not returned to %v as it was", g.Path(), origin)
	}
}

func TestTextCommandsAddPresentationEvents(t *testing.T) {
	text := `text: "[walk rat a] [wait 250] [sound win]\n[card Night] It falls.\nDay [card]"`
	level := loadLevelFromTexts(t, "adventure", "hall.yaml", buildStartMap(buildRatCell("1, 0", text), "floor at: [3, 0], name: a"))
	level.RecordsPresentation = true
	g := must.Get(game.New(level, 0))(t)
	if messages := playMoves(t, g, "right"); messages != "" {
		t.Errorf("the messages are %q, expected none", messages)
	}
	var descriptions []string
	for _, event := range g.PresentationEvents() {
		switch event := event.(type) {
		case *game.Frame:
			descriptions = append(descriptions, event.Duration.String())
		case game.Sound:
			descriptions = append(descriptions, event.Name)
		case game.Card:
			descriptions = append(descriptions, event.Title+"/"+event.Text)
		}
	}
	expected := []string{"120ms", "120ms", "250ms", "win", "Night/It falls.", "Day/"}
	if !slices.Equal(descriptions, expected) {
		t.Errorf("the events are %q, expected %q", descriptions, expected)
	}
}

func TestInventoryActionRequiresUses(t *testing.T) {
	for params, expected := range map[string]bool{"": false, usesParams: true} {
		actions := startAdventure(t, params+buildStartMap(), buildLinkedMap()).Spec().Actions
		if slices.ContainsFunc(actions, func(action game.Action) bool { return action.Name == "inventory" }) != expected {
			t.Errorf("with %q, the actions are %v", params, actions)
		}
	}
}

func TestCheckOfMobsAndCommands(t *testing.T) {
	const postA = "floor at: [5, 1], name: a"
	for _, c := range []struct{ startMap, expected string }{
		{usesParams + buildStartMap(), ""},
		{buildStartMap(buildRatCell("1, 0", "text: '[walk rat a] [wait] [page] [sound hit] [card End]'"), postA), ""},
		{buildStartMap(buildRatCell("1, 0", "contact: '[give key]'"), "doodad at: [3, 0], tile: locked_door"), ""},
		{buildStartMap(buildRatCell("1, 0", "contact: '[gift]'")), "line 1 of the contact: [gift] is not a command"},
		{buildStartMap(buildRatCell("1, 0", "movement: patrol")), "a patrol needs at least two cells"},
		{buildStartMap(buildRatCell("1, 0", "route: [a]"), postA), "`route` has no effect"},
		{buildStartMap(buildRatCell("1, 0", "movement: patrol, route: [a, 'yard.yaml#in']"), postA), "is on another map"},
		{buildStartMap(buildRatCell("1, 0", "damage: 1")), "`damage` has no effect"},
		{buildStartMap(buildVillagerCell("[heal]")), "[heal] has no effect"},
		{buildStartMap(buildVillagerCell("[wait 20000]")), "[wait] takes a number of milliseconds from 1 to 10000"},
		{buildStartMap(buildVillagerCell("[card]")), "[card] needs a title"},
		{buildStartMap(buildVillagerCell("[walk player]")), "[walk] needs a mob's name and then a link"},
		{buildStartMap(buildVillagerCell("[walk bob a]"), postA), `this map has no mob called "bob"`},
		{buildStartMap(buildVillagerCell("[walk player b]"), postA), `unknown cell name "b"`},
		{buildStartMap(buildVillagerCell("[walk player a]"), postA+", tile: wall"), "is not passable"},
		{"params: {uses: '* wand'}\n" + buildStartMap(), `line 1 of the param uses: nothing in the linked maps gives "wand"`},
		{"params: {uses: wand}\n" + buildStartMap(), "write `* ITEM`"},
		{"params: {items: wand, uses: '* wand [leave]'}\n" + buildStartMap(), "[leave] works only in the text of a tile"},
	} {
		findings := formatFindings(t, startAdventure(t, c.startMap, buildLinkedMap("floor at: [0, 0], name: in")))
		if !strings.Contains(findings, c.expected) || c.expected == "" && findings != "" || strings.Contains(findings, "\n") {
			t.Errorf("found %q, expected %q", findings, c.expected)
		}
	}
}

func TestSolverProvesGamesWithMobsAndItems(t *testing.T) {
	const lockedGoal = "doodad at: [5, 0], tile: goal, props: {needs: lit}"
	wanderer := buildRatCell("3, 1", "movement: wander, damage: 1")
	for params, expected := range map[string]solve.Outcome{usesParams: solve.Solved, healthParams: solve.Unsolvable} {
		g := startAdventure(t, params+buildStartMap(lockedGoal, wanderer), buildLinkedMap())
		result := must.Get(solve.Solve(t.Context(), g, solve.Options{}))(t)
		if result.Outcome != expected {
			t.Errorf("with %q, the outcome is %v, expected %v", params, result.Outcome, expected)
		}
	}
}
