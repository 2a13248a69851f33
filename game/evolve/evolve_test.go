package evolve_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/evolve"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap"
)

func TestCandidatesMatchAReferenceSearch(t *testing.T) {
	level := loadSokoban(t, plainRoom)
	for seed := range uint64(2) {
		result := mustEvolve(t, level, evolve.Options{Seed: seed, MaxVariants: 90})
		previousLength := result.Original.MoveCount
		for _, candidate := range result.Candidates {
			m := buildMap(t, level, candidate)
			expected := findShortestLength(t, level, m)
			if len(candidate.Moves) != expected || expected <= previousLength || !candidate.IsShortest {
				t.Errorf("seed %d: %s after %d; the shortest has %d", seed, candidate.Summary(), previousLength, expected)
			}
			previousLength = expected
			g := must.Get(game.New(level.WithMap(m), 0))(t)
			must.Do(t, g.RunMoves(candidate.Moves))
			if g.Status() != game.Won || listCells(t, m, "box").Len() != 2 {
				t.Errorf("seed %d: %s do not win a level with two boxes", seed, candidate.Summary())
			}
		}
		if previousLength < 3*result.Original.MoveCount {
			t.Errorf("seed %d: %d moves from %d, expected three times as many", seed, previousLength, result.Original.MoveCount)
		}
	}
}

func TestEqualOptionsGiveEqualResults(t *testing.T) {
	level := loadSokoban(t, oneBoxRoom)
	options := evolve.Options{Seed: 1, MaxVariants: 50, Workers: 3}
	first, second := mustEvolve(t, level, options), mustEvolve(t, level, options)
	options.Seed++
	if !reflect.DeepEqual(first, second) || reflect.DeepEqual(first, mustEvolve(t, level, options)) {
		t.Error("expected the result to depend on the seed alone")
	}
	if first.VariantCount != 50 {
		t.Errorf("tried %d variants, expected 50", first.VariantCount)
	}
}

func TestChangesStayInsideTheOutlineTheSelectionAndTheUnlockedLayers(t *testing.T) {
	level := loadSokoban(t, oneBoxRoom)
	interior := tilemap.Rect{Min: tilemap.Pt(1, 1), Max: tilemap.Pt(6, 5)}
	leftPart := tilemap.Rect{Max: tilemap.Pt(4, 6)}
	for _, test := range []struct {
		options     evolve.Options
		bounds      tilemap.Rect
		lockedLayer string
	}{
		{bounds: interior},
		{options: evolve.Options{Selection: tilemap.SelectRegion(leftPart, tilemap.AllCells)}, bounds: interior.Intersect(leftPart)},
		{bounds: interior, lockedLayer: tilemap.Floor},
		{bounds: interior, lockedLayer: tilemap.Mob},
	} {
		test.options.MaxVariants = 40
		test.options.LockedLayers = []string{test.lockedLayer}
		for _, candidate := range mustEvolve(t, level, test.options).Candidates {
			for _, change := range candidate.Changes {
				if !change.At.In(test.bounds) || change.Layer == test.lockedLayer {
					t.Errorf("changed %+v, with the bounds %v and %q locked", change, test.bounds, test.lockedLayer)
				}
			}
		}
	}
}

func TestAnIdlePieceIsPutToUse(t *testing.T) {
	level := loadSokoban(t, "####### #*,,,,# #,,$x,# #@,,,,# #,,,,,# #######")
	best := mustEvolve(t, level, evolve.Options{MaxVariants: 100}).Best()
	m := buildMap(t, level, *best)
	unmovedBoxes := listCells(t, m, "box")
	g := must.Get(game.New(level.WithMap(m), 0))(t)
	for _, move := range best.Moves {
		must.Do(t, g.RunMove(move))
		unmovedBoxes = unmovedBoxes.And(listCells(t, g.Map(), "box").Mask())
	}
	if best.IdlePieceCount != 0 || unmovedBoxes.Len() != 0 {
		t.Errorf("got %s, and %d boxes that never move", best.Summary(), unmovedBoxes.Len())
	}
}

func TestVariantsThatFailAreRejected(t *testing.T) {
	const condition = `map.count("wall") > 24`
	countWalls := func(m *tilemap.Map) int { return listCells(t, m, "wall").Len() }
	for name, test := range map[string]struct {
		code          string
		countProblems func(*tilemap.Map) int
	}{
		"check":        {code: `function rules.check(report) if ` + condition + ` then report("crowded") end end`},
		"script error": {code: `function rules.on_start() assert(not (` + condition + `)) end`},
		"piece moves at the start": {code: `function rules.on_start()
			if ` + condition + ` then local x, y = map.find("goal") map.set("doodad", x, y, nil) map.set("doodad", 1, 1, "goal") end
		end`},
		"problem count": {countProblems: func(m *tilemap.Map) int { return max(24, countWalls(m)) }},
	} {
		level := loadCustomRoom(t, oneBoxRoom, test.code)
		for _, candidate := range mustEvolve(t, level, evolve.Options{MaxVariants: 25, CountProblems: test.countProblems}).Candidates {
			if wallCount := countWalls(buildMap(t, level, candidate)); wallCount > 24 {
				t.Errorf("%s: a candidate has %d walls", name, wallCount)
			}
		}
	}
}

func TestAnUnsolvableOriginalIsRepaired(t *testing.T) {
	level := loadSokoban(t, "###### #$,,,# #,@x,# #,,,,# ######")
	result := mustEvolve(t, level, evolve.Options{MaxVariants: 60})
	if result.Original.Outcome != solve.Unsolvable || findShortestLength(t, level, buildMap(t, level, *result.Best())) < 1 {
		t.Errorf("the original %s, and the best has %s", result.Original.Summary(), result.Best().Summary())
	}
}

func TestSceneryStaysAndPiecesKeepTheirData(t *testing.T) {
	const mapText = `version: 1
size: [7, 5]
tiles:
  ground: {glyph: ","}
  hedge: {glyph: "#", solid: true, layer: doodad}
  tulip: {glyph: "*", layer: doodad}
layers:
  floor:
    legend: {",": ground}
    rows: |
      ,,,,,,,
      ,,,,,,,
      ,,,,,,,
      ,,,,,,,
      ,,,,,,,
  doodad:
    cells:
      - {at: [3, 2], tile: hedge}
      - {at: [1, 3], tile: tulip}
      - {at: [5, 1], tile: tulip, on_enter: game.say("Hello")}
      - {at: [2, 1], tile: ground, name: exit, on_enter: game.win()}
  mob:
    cells:
      - {at: [1, 1], tile: player}
`
	file := loadFile(t, mapText, "")
	level := must.Get(newLevel(file))(t)
	options := evolve.Options{MaxVariants: 100, CountProblems: evolve.NewProblemCounter(file, newLevel, nil)}
	m := buildMap(t, level, *mustEvolve(t, level, options).Best())
	tulips := listCells(t, m, "tulip")
	if tulips.Len() != 2 || !tulips.Has(tilemap.Pt(1, 3)) || !tulips.Has(tilemap.Pt(5, 1)) {
		t.Error("the scenery has changed")
	}
	_, exit, err := game.FindNamedCell(m, "exit")
	if err != nil || exit == tilemap.Pt(2, 1) || listCells(t, m, "hedge").Len() < 2 {
		t.Errorf("expected a moved exit and more hedges; the exit is at %v, with the error %v", exit, err)
	}
}

func TestAnAutoTileMovesAsOnePiece(t *testing.T) {
	const mapText = `version: 1
rules: rules.lua
size: [6, 4]
tiles:
  beam: {glyph: "o", layer: mob, tags: [part], auto: {tiles: {e: beam_e, w: beam_w}}}
  beam_e: {glyph: "<", layer: mob, tags: [part]}
  beam_w: {glyph: ">", layer: mob, tags: [part]}
  ground: {glyph: ","}
layers:
  floor:
    legend: {",": ground}
    rows: |
      ,,,,,,
      ,,,,,,
      ,,,,,,
      ,,,,,,
  mob:
    cells:
      - {at: [1, 0], tile: beam_e}
      - {at: [2, 0], tile: beam_w}
`
	const rulesText = `return { on_move = function(dx, dy)
		map.push_region("mob", "part", dx, dy)
		if map.has(0, 0, "part") then game.win() end
	end }`
	level := must.Get(newLevel(loadFile(t, mapText, rulesText)))(t)
	for _, candidate := range mustEvolve(t, level, evolve.Options{MaxVariants: 60}).Candidates {
		m := buildMap(t, level, candidate)
		left, right := listCells(t, m, "beam_e").Bounds(), listCells(t, m, "beam_w").Bounds()
		if left.Empty() || left.Add(tilemap.Pt(1, 0)) != right {
			t.Errorf("the parts are at %v and %v", left, right)
		}
	}
}

func TestCancellationKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := evolve.Evolve(ctx, loadSokoban(t, plainRoom), evolve.Options{Progress: func(result evolve.Result) {
		if len(result.Candidates) == 2 {
			cancel()
		}
	}})
	if err != nil || len(result.Candidates) < 2 {
		t.Errorf("got %d candidates, and the error %v", len(result.Candidates), err)
	}
}

func TestARunEndsWhenEveryVariantHasBeenTried(t *testing.T) {
	result := must.Get(evolve.Evolve(t.Context(), loadSokoban(t, "##### #@$x# #####"), evolve.Options{}))(t)
	if expected := "the original takes 1 move"; result.Best() != nil || !strings.Contains(result.DescribeFailure(), expected) {
		t.Errorf("got %q, expected %q", result.DescribeFailure(), expected)
	}
}

func TestInvalidInputIsAnError(t *testing.T) {
	level := loadSokoban(t, plainRoom)
	for _, options := range []evolve.Options{
		{Selection: tilemap.RegionOf(tilemap.Pt(0, 0))},
		{LockedLayers: tilemap.StandardLayerNames()},
	} {
		if _, err := evolve.Evolve(t.Context(), level, options); !errors.Is(err, evolve.ErrNothingToMutate) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
	largeMap := must.Get(level.Load(level.Path))(t)
	must.Do(t, largeMap.Resize(tilemap.Pt(513, 512), tilemap.Point{}))
	for expected, level := range map[string]game.Level{
		"at most 262144": level.WithMap(largeMap),
		"rules.lua:3":    loadCustomRoom(t, plainRoom, `function rules.on_start() error("broken") end`),
	} {
		if _, err := evolve.Evolve(t.Context(), level, evolve.Options{}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}
