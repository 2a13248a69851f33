package script

import (
	"fmt"
	"strings"
	"testing"

	"tilery/game"
)

func TestUndoRestoresState(t *testing.T) {
	played := playMoves(t, newRulesetPack(`
local SWORD, memory = setmetatable({}, { __index = { uses = 3 } }), state
state.loaded = true
function rules.on_start()
  state.party = { { hp = 1 } }
  state.leader, state.sword, state[true], state[2.5], state[-0.0] = state.party[1], SWORD, "\0", 1 / 0, 2 ^ 60
end
function rules.on_move()
  state.leader.hp = state.leader.hp + 1
  print(memory.loaded, state.party[1].hp, state.sword.uses, state.sword == SWORD, #state[true], state[2.5], state[0])
end`), "up up undo undo up")
	const first = "true 2 3 true 1 inf 1.1529215046068e+18"
	assertOutput(t, played, first, "true 3 3 true 1 inf 1.1529215046068e+18", first)
}

// Saved games store the encoded state, and replays store digests.
func TestStateEncodingAndDigestAreStable(t *testing.T) {
	played := playMoves(t, newRulesetPack(`function rules.on_turn() local t = { 1.5, true } state.a, state.b, state.n = t, t, math.random(1000) end`), "right down")
	if got := fmt.Sprintf("%q %08x", played.Position().State, played.Digest()); got != `"{\x03s\x01a{\x02i\x02n\x00\x00\x00\x00\x00\x00\xf8?i\x04ts\x01b&\x00s\x01ni\x96\n" a4b4a86b` {
		t.Errorf("got %s", got)
	}
}

// The state has hundreds of tables, with keys of every kind, gaps, shared tables and a constant.
func TestDigestOfLargeRandomStateIsStable(t *testing.T) {
	pack := newRulesetPack(`
local CONSTANT = { 1, 2 }
function rules.on_move()
  local tables = state.tables or { state.first or {} }
  state.tables = tables
  for _ = 1, 40 do
    local keys = { math.random(-3, 300), "k" .. math.random(30), math.random(3) / 2, math.random(2) == 1 }
    local values = { {}, "s" .. math.random(9), math.random(-9e3, 9e3), false, CONSTANT }
    local owner, value = math.random(#tables), values[math.random(6)]
    if value == values[1] then tables[#tables + 1] = value end
    tables[math.random(2) == 1 and 1 or owner][keys[math.random(4)]] = value
  end
  local order = {}
  for key in pairs(tables[1]) do order[#order + 1] = tostring(key) end
  state.order = table.concat(order)
end`)
	for _, moves := range []string{"up*60", "up*30 undo up*31 undo up"} {
		const expected = 0x1f5d // the low 16 bits, as a replay stores them
		if got := uint16(playMoves(t, pack, moves).Digest()); got != expected {
			t.Errorf("%s: got the digest %04x, expected %04x", moves, got, expected)
		}
	}
}

func FuzzDecodeState(f *testing.F) {
	played := playMoves(f, newRulesetPack(`function rules.on_start() local t = { 1.5, "x" } state.a, state.b = t, t end`), "")
	f.Add(played.Position().State)
	f.Fuzz(func(t *testing.T, encoded string) {
		position := played.Position()
		position.State = encoded
		if resumed, err := game.NewFromPosition(played.Level(), 0, position, nil, nil); err == nil {
			if err := resumed.RunMove(game.Move{Action: "up"}); err != nil {
				t.Errorf("an accepted state cannot be played: %v", err)
			}
		}
	})
}

func TestStateMemoryLimitAppliesAcrossTurns(t *testing.T) {
	got := captureError(t, newOnMovePack(`state[#state + 1] = { [1.9e6] = true }`), "right*8")
	if expected := "state[7] makes state take over 192 MB of memory"; !strings.Contains(got, expected) {
		t.Errorf("got %s", got)
	}
}

func TestStateMemoryLimitAppliesToSavedGames(t *testing.T) {
	played := playMoves(t, newOnMovePack(""), "")
	position := played.Position()
	position.State = "{\x04" // Each of its four tables has only the index 4,194,304.
	for _, key := range "abcd" {
		position.State += "s\x01" + string(key) + "{\x01i\x80\x80\x80\x04t"
	}
	if _, err := game.NewFromPosition(played.Level(), 0, position, nil, nil); err == nil {
		t.Error("the state was accepted")
	}
}
