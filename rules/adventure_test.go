package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
)

// buildStartMap returns a map of two rows of floor, with the player at 0,0. Each cell is its layer, a space and its YAML.
func buildStartMap(cells ...string) string {
	layers := map[string][]string{"mob": {"{at: [0, 0], tile: player}"}}
	for _, cell := range cells {
		layer, text, _ := strings.Cut(cell, " ")
		layers[layer] = append(layers[layer], "{"+text+"}")
	}
	text := "name: Hall\nsize: [6, 2]\nlayers:\n  floor:\n    legend: {',': floor}\n    rows: |\n      ,,,,,,\n      ,,,,,,\n"
	text += "    cells: [" + strings.Join(layers["floor"], ", ") + "]\n"
	for _, layer := range []string{"doodad", "mob", "trigger"} {
		text += "  " + layer + ": {cells: [" + strings.Join(layers[layer], ", ") + "]}\n"
	}
	return text
}

// buildLinkedMap is buildStartMap without the player.
func buildLinkedMap(cells ...string) string {
	return strings.NewReplacer("{at: [0, 0], tile: player}, ", "", "{at: [0, 0], tile: player}", "", "Hall", "Yard").Replace(buildStartMap(cells...))
}

func startAdventure(t *testing.T, startMap, linkedMap string) *game.Game {
	t.Helper()
	return must.Get(game.New(loadLevelFromTexts(t, "adventure", "hall.yaml", startMap, "yard.yaml", linkedMap), 0))(t)
}

// formatOutcome returns the player's position, the game's status and the inventory.
func formatOutcome(g *game.Game) string {
	at, _ := game.FindPlayer(g.Map())
	mapName, bag := g.Map().Info().Name, strings.TrimPrefix(g.Display().StatusLine, "Bag: ")
	return fmt.Sprintf("%s %d,%d %s; %s", mapName, at.X, at.Y, g.Status(), bag)
}

func TestKit(t *testing.T) {
	const gate = "doodad at: [3, 0], tile: gate, name: g"
	for _, c := range []struct{ name, startMap, moves, messages, outcome string }{
		{"sign", buildStartMap("doodad at: [1, 0], tile: sign, props: {text: Hello}"), "right", "Hello", "Hall 0,0 playing; nothing"},
		{"note told once", buildStartMap("trigger at: [1, 0], tile: note, props: {text: Hi, once: true}"), "right left right", "Hi", "Hall 1,0 playing; nothing"},
		{"lock with no key", buildStartMap("doodad at: [1, 0], tile: locked_door"), "right*2", "It is locked. You need: key.\nIt is locked. You need: key.", "Hall 0,0 playing; nothing"},
		{"key is used up", buildStartMap("doodad at: [1, 0], tile: key", "doodad at: [2, 0], tile: locked_door"), "right*3",
			"You get: key.\nYou use: key.", "Hall 2,0 playing; nothing"},
		{"key is kept, in any letter case", buildStartMap("doodad at: [1, 0], tile: key, props: {item: ' Old  Key'}", "doodad at: [2, 0], tile: door, props: {key: old key, keep_key: true}"),
			"right*3", "You get: Old Key.\nYou use: old key.", "Hall 2,0 playing; Old Key"},
		{"chest gives once", buildStartMap("doodad at: [1, 0], tile: chest, props: {contents: 'rope, 3 coin'}"), "right*2",
			"You get: rope, coin x3.\nIt is empty.", "Hall 0,0 playing; coin x3, rope"},
		{"lever opens", buildStartMap("doodad at: [0, 1], tile: lever, props: {target: g}", gate), "down right*3", "Clunk.", "Hall 3,0 playing; nothing"},
		{"lever shuts", buildStartMap("doodad at: [0, 1], tile: lever, props: {target: g}", gate+", props: {text: Shut}"), "down*2 right*3", "Clunk.\nClunk.\nShut", "Hall 2,0 playing; nothing"},
		{"lever stays", buildStartMap("doodad at: [0, 1], tile: lever, props: {target: g, once: true}", gate), "down*2 right*3", "Clunk.", "Hall 3,0 playing; nothing"},
		{"plate lets go", buildStartMap("doodad at: [1, 0], tile: pressure_plate, props: {target: g}", gate+", props: {text: Shut}"), "right*3", "Click.\nShut", "Hall 2,0 playing; nothing"},
		{"plate latches", buildStartMap("doodad at: [1, 0], tile: pressure_plate, props: {target: g, latch: true}", gate), "right*3", "Click.", "Hall 3,0 playing; nothing"},
		{"box holds one of two plates", buildStartMap("doodad at: [2, 1], tile: pressure_plate, props: {target: g}", "doodad at: [1, 0], tile: pressure_plate, props: {target: g}",
			"mob at: [1, 1], tile: box", gate), "down right up right*2", "Click.\nClick.", "Hall 3,0 playing; nothing"},
		{"gate needs two plates", buildStartMap("doodad at: [2, 1], tile: pressure_plate, props: {target: g}", "mob at: [1, 1], tile: box", gate+", props: {plates: 2, text: Shut}"),
			"down right up right*2", "Click.\nShut", "Hall 2,0 playing; nothing"},
		{"box neither talks nor collects", buildStartMap("mob at: [1, 0], tile: box", "doodad at: [2, 0], tile: coin", "doodad at: [3, 0], tile: sign, props: {text: Hi}"),
			"right*3", "", "Hall 1,0 playing; nothing"},
		{"spikes kill", buildStartMap("doodad at: [1, 0], tile: spikes"), "right", "It's a trap!", "Hall 1,0 lost; nothing"},
		{"trap throws", buildStartMap("trigger at: [1, 0], tile: trap, props: {to: pit, text: Oops}", "floor at: [5, 1], name: pit"), "right", "Oops", "Hall 5,1 playing; nothing"},
		{"lever disarms", buildStartMap("doodad at: [1, 0], tile: spikes, name: s", "doodad at: [0, 1], tile: lever, props: {target2: s}"), "down right", "Clunk.", "Hall 1,0 playing; nothing"},
		{"teleporters hop once", buildStartMap("doodad at: [1, 0], tile: teleporter, name: a, props: {to: b}", "doodad at: [4, 1], tile: teleporter, name: b, props: {to: a}"),
			"right", "", "Hall 4,1 playing; nothing"},
		{"goal needs enough", buildStartMap("doodad at: [1, 0], tile: coin", "doodad at: [2, 0], tile: goal, props: {needs: 2 coin}", "doodad at: [3, 0], tile: coin"),
			"right*3 left", "You get: coin.\nYou need: coin x2.\nYou get: coin.", "Hall 2,0 won; coin x2"},
		{"script extends a door", buildStartMap(`doodad at: [1, 0], tile: door, on_bump: 'if kit.door() then kit.give("splinter") end'`), "right*2", "You get: splinter.", "Hall 1,0 playing; splinter"},
		{"starting facts", "params: {facts: Paid}\n" + buildStartMap(buildVillagerCell("[if paid] Pass.\n[else] Halt.")), "right", "Pass.", "Hall 0,0 playing; nothing"},
		{"starting items", "params: {items: 'lamp, 2 coin'}\n" + buildStartMap(), "up", "", "Hall 0,0 playing; coin x2, lamp"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := startAdventure(t, c.startMap, buildLinkedMap())
			if messages := playMoves(t, g, c.moves); messages != c.messages || formatOutcome(g) != c.outcome {
				t.Errorf("got the messages %q, expected %q\n%s, expected %s", messages, c.messages, formatOutcome(g), c.outcome)
			}
		})
	}
}

func TestLinkedMapsKeepTheirState(t *testing.T) {
	g := startAdventure(t, buildStartMap("doodad at: [1, 0], tile: stairs, name: down, props: {to: 'yard.yaml#up'}", "doodad at: [2, 0], tile: gate, name: g"),
		buildLinkedMap("doodad at: [0, 0], tile: stairs_up, name: up, props: {to: 'hall.yaml#down'}", "doodad at: [1, 0], tile: coin",
			"doodad at: [0, 1], tile: lever, props: {target: 'hall.yaml#g'}"))
	playMoves(t, g, "right down right left right")
	if got := formatOutcome(g); got != "Hall 2,0 playing; coin" {
		t.Errorf("through the gate: %s", got)
	}
	playMoves(t, g, "left right")
	if formatOutcome(g) != "Yard 1,0 playing; coin" {
		t.Errorf("where the coin was: %s", formatOutcome(g))
	}
}

func buildVillagerCell(text string) string {
	return fmt.Sprintf("mob at: [1, 0], tile: villager, props: {text: %q}", text)
}

func TestDialogue(t *testing.T) {
	const shop = `Welcome.
[if met] Again.
[else] Stranger. [remember met]
What will it be?
* Money. [give 2 coin]
* [if 2 coin, not hat] A hat.
  Which?
  * Red.
    [take 2 coin] [give hat] Done.
  * None.
    Hm. [stop]
* [else if hat] Goodbye. [leave]
Bye.`
	untidy := strings.NewReplacer("\n  ", " \r\n\t", "\n* [else", "\r\n\r\n * [ ELSE", "[give", "[Give ").Replace(shop)
	for _, text := range []string{shop, untidy} {
		g := startAdventure(t, buildStartMap(buildVillagerCell(text)), buildLinkedMap())
		for _, c := range []struct{ move, question, messages string }{
			{"right/1", "What will it be? [Money.]", "Welcome. Stranger. You get: coin x2. Bye."},
			{"right/2/2", "What will it be? [Money. A hat.]", "Welcome. Again. Hm."},
			{"right/2/1", "What will it be? [Money. A hat.]", "Welcome. Again. Done. You get: hat. Bye."},
			{"right/2", "What will it be? [Money. Goodbye.]", "Welcome. Again. Bye."},
		} {
			if err := g.PlayMove(game.Move{Action: "right"}); err != nil {
				t.Fatal(err)
			}
			question := fmt.Sprint(g.Question().Text, " ", g.Question().Choices)
			g.CancelPendingTurn()
			if messages := strings.ReplaceAll(playMoves(t, g, c.move), "\n", " "); question != c.question || messages != c.messages {
				t.Fatalf("%s asked %q, expected %q; got the messages %q, expected %q", c.move, question, c.question, messages, c.messages)
			}
		}
		playMoves(t, g, "right")
		if formatOutcome(g) != "Hall 1,0 playing; hat" {
			t.Errorf("after the seller has left: %s", formatOutcome(g))
		}
	}
}

func TestTextKeepsWhatIsEscaped(t *testing.T) {
	g := startAdventure(t, buildStartMap(buildVillagerCell(`\* 100% \[sic] 日本語`+"\n*sigh*")), buildLinkedMap())
	if messages := playMoves(t, g, "right"); messages != "* 100% [sic] 日本語\n*sigh*" {
		t.Errorf("got the messages %q", messages)
	}
}

func TestNonStringTextPropertyIsReported(t *testing.T) {
	for prop, cell := range map[string]string{
		"text":     "sign, props: {text: [give key]}",
		"item":     "coin, props: {item: 3}",
		"key":      "locked_door, props: {key: 7}",
		"contents": "chest, props: {contents: [gem, 2 coin]}",
	} {
		err := startAdventure(t, buildStartMap("doodad at: [1, 0], tile: "+cell), buildLinkedMap()).RunMove(game.Move{Action: "right"})
		if err == nil || !strings.Contains(err.Error(), prop+" must be text; put it in quotes") {
			t.Errorf("%s: %v", cell, err)
		}
	}
}
