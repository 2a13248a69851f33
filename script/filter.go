package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
	"tilery/tilemap"
)

// cellFilter is an argument of the Lua type Cells: a set of cells of tileMap,
// which is evaluated only when it is needed.
type cellFilter struct {
	tileMap      *tilemap.Map
	match        tilemap.Match   // set for a single tile or tag, which the map indexes
	mask         tilemap.Mask    // set otherwise
	exactRegion  *tilemap.Region // set if the filter is exactly this region
	frame        tilemap.Rect    // contains all cells of the filter
	stepsPerWord int             // the cost of evaluating 64 cells
}

func (h *host) checkFilter(index int) cellFilter {
	tileMap := h.turn.Map()
	switch value := h.Argument(index).(type) {
	case lua.LString:
		return h.parseSelector(tileMap, string(value))
	case *lua.LUserData:
		if region := toRegion(value); region != nil {
			return newRegionFilter(tileMap, region)
		}
	case *lua.LTable:
		return h.parseSelectorList(tileMap, value)
	case *lua.LFunction:
		return newRegionFilter(tileMap, h.evaluatePredicate(tileMap, value))
	}
	h.raiseArgumentError(index, "a tile, a tag, a list of them, a region or a function")
	return cellFilter{}
}

func (h *host) checkOptionalFilter(index int, defaultSelector string) cellFilter {
	if h.hasArgument(index) {
		return h.checkFilter(index)
	}
	return h.parseSelector(h.turn.Map(), defaultSelector)
}

// checkCells is checkFilter for a function that needs the cells as a region.
func (h *host) checkCells(index int) *tilemap.Region { return h.selectCells(h.checkFilter(index)) }

func newRegionFilter(tileMap *tilemap.Map, region *tilemap.Region) cellFilter {
	filter := cellFilter{tileMap: tileMap, mask: region.Mask(), frame: region.Frame().Intersect(tileMap.Bounds()), stepsPerWord: 1}
	if filter.frame == region.Frame() {
		filter.exactRegion = region
	}
	return filter
}

// newLayerFilter returns the cells of layer whose tile is in match.
func newLayerFilter(layer *tilemap.Layer, match tilemap.Match) cellFilter {
	return cellFilter{tileMap: layer.Map(), mask: layer.MatchMask(match), frame: layer.Map().Bounds(), stepsPerWord: 2}
}

// parseSelector returns the filter for one string, such as "box", "@mob" or "!wall".
func (h *host) parseSelector(tileMap *tilemap.Map, selector string) cellFilter {
	match := h.lookUpTiles(tileMap.Tileset(), selector)
	if match == nil {
		return h.parseSpecialSelector(tileMap, selector)
	}
	if len(match) > 1 {
		h.ChargeSteps(len(tileMap.Tileset().OmitImplicitTiles(match)) / 2)
	}
	return cellFilter{tileMap: tileMap, match: match, frame: tileMap.Bounds(), stepsPerWord: 2}
}

// parseSpecialSelector is parseSelector for a selector that is neither a tile nor a tag.
func (h *host) parseSpecialSelector(tileMap *tilemap.Map, selector string) cellFilter {
	const allLayersSteps = 8 // for each word of a mask that reads every layer
	filter := cellFilter{tileMap: tileMap, frame: tileMap.Bounds(), stepsPerWord: 2}
	switch {
	case strings.HasPrefix(selector, "!") && !strings.HasPrefix(selector, "!!"):
		filter.mask = h.parseSelector(tileMap, selector[1:]).toMask().Not()
	case selector == "@all":
		filter.mask = tilemap.AllCells
	case selector == "@passable":
		filter.mask = tileMap.PassableMask()
		filter.stepsPerWord = allLayersSteps
	case selector == "@scripted":
		h.ChargeSteps(4 * tileMap.CountDataCells())
		filter.mask = tileMap.ScriptedMask()
		filter.stepsPerWord = allLayersSteps
	case selector == "@own":
		h.ChargeSteps(4 * tileMap.CountDataCells())
		return newRegionFilter(tileMap, h.newRegion(listCellsWithData(tileMap)))
	case selector == "@free":
		filter.mask = tileMap.PassableMask().And(tileMap.Mobs().MatchMask(tilemap.Match{tilemap.Empty}))
		filter.stepsPerWord = allLayersSteps
	case strings.HasPrefix(selector, "@"):
		filter.mask = h.findLayer(selector[1:]).MatchMask(tilemap.Match{tilemap.Empty}).Not()
	case tileMap.Layer(selector) != nil:
		h.raisef("%q is a layer; its cells are %q", selector, "@"+selector)
	default:
		_, err := tileMap.Tileset().FindMatch(selector)
		h.raiseIfError(err)
	}
	h.ChargeSteps(8 + tileMap.Tileset().DefinedCount()/16)
	return filter
}

func listCellsWithData(tileMap *tilemap.Map) []tilemap.Point {
	var points []tilemap.Point
	for _, layer := range tileMap.Layers() {
		for point := range layer.AllData() {
			points = append(points, point)
		}
	}
	return points
}

// tileLookup is a cached result of lookUpTiles.
type tileLookup struct {
	tileset   *tilemap.Tileset
	tileCount int // a tileset with sheets grows, and so may the match
	name      string
	match     tilemap.Match
}

// lookUpTiles returns the tiles of tileset for the tile or tag called name, or nil.
// A small cache avoids hashing the few names that a ruleset uses on every turn.
func (h *host) lookUpTiles(tileset *tilemap.Tileset, name string) tilemap.Match {
	if name == "" {
		return nil
	}
	cached := &h.recentLookups[(int(name[0])+len(name))%len(h.recentLookups)]
	if cached.tileset != tileset || cached.name != name || cached.tileCount != tileset.Len() {
		match, _ := tileset.Lookup(name)
		*cached = tileLookup{tileset, tileset.Len(), name, match}
	}
	return cached.match
}

// parseSelectorList returns the union of the plain selectors in list, minus the
// cells that its "!" selectors exclude.
func (h *host) parseSelectorList(tileMap *tilemap.Map, list *lua.LTable) cellFilter {
	const maxSelectors = 64
	filter := cellFilter{tileMap: tileMap, frame: tileMap.Bounds()}
	var included tilemap.Mask
	allowed := tilemap.Mask(tilemap.AllCells)
	for i := 1; i <= max(list.Len(), 1); i++ {
		selector, isString := list.RawGetInt(i).(lua.LString)
		if !isString || i > maxSelectors {
			h.raisef("a list of cells must have 1 to %d tiles and tags, each a string", maxSelectors)
		}
		item := h.parseSelector(tileMap, string(selector))
		filter.stepsPerWord += item.stepsPerWord
		switch {
		case strings.HasPrefix(string(selector), "!") && item.match == nil:
			allowed = allowed.And(item.toMask())
		case included == nil:
			included = item.toMask()
		default:
			included = included.Or(item.toMask())
		}
	}
	filter.mask = allowed
	if included != nil {
		filter.mask = included.And(allowed)
	}
	return filter
}

// evaluatePredicate calls predicate for every cell in advance, so that no Lua
// runs in the middle of a map algorithm.
func (h *host) evaluatePredicate(tileMap *tilemap.Map, predicate *lua.LFunction) *tilemap.Region {
	outerEntry, wasInPredicate := h.currentEntry, h.isInPredicate
	defer func() { h.currentEntry, h.isInPredicate = outerEntry, wasInPredicate }()
	h.isInPredicate = true
	return tilemap.SelectRegion(tileMap.Bounds(), tilemap.NewMask(tileMap.Bounds(), func(point tilemap.Point) bool {
		h.ChargeSteps(4)
		h.trackCell(point)
		h.pushValues(predicate, sandbox.NewNumber(float64(point.X)), sandbox.NewNumber(float64(point.Y)))
		h.L.Call(2, 1)
		isSelected := lua.LVAsBool(h.L.Get(-1))
		h.L.Pop(1)
		return isSelected
	}))
}

func (f cellFilter) toMask() tilemap.Mask {
	if f.match != nil {
		return f.tileMap.MatchMask(f.match)
	}
	return f.mask
}

func (f cellFilter) containsCell(point tilemap.Point) bool {
	if f.match != nil {
		return f.tileMap.HasMatchAt(point, f.match)
	}
	return point.In(f.frame) && f.mask.Has(point)
}

// isIndexed reports whether the map can list the cells of f without a scan.
func (f cellFilter) isIndexed() bool {
	return f.match != nil && f.tileMap.CountTiles(f.match) <= tilemap.MaxIndexedCells
}

func (f cellFilter) intersectWith(other cellFilter) cellFilter {
	return cellFilter{
		tileMap:      f.tileMap,
		mask:         f.toMask().And(other.toMask()),
		frame:        f.frame.Intersect(other.frame),
		stepsPerWord: f.stepsPerWord + other.stepsPerWord,
	}
}

func (f cellFilter) toComplement() cellFilter {
	return cellFilter{tileMap: f.tileMap, mask: f.toMask().Not(), frame: f.tileMap.Bounds(), stepsPerWord: f.stepsPerWord}
}

// countMaskWords returns an upper estimate of the 64-bit words in a mask of rect.
func countMaskWords(rect tilemap.Rect) int { return (rect.Dx()/64 + 1) * rect.Dy() }

// chargeScan charges for evaluating filter over its whole frame.
func (h *host) chargeScan(filter cellFilter) {
	h.ChargeSteps(16 + filter.stepsPerWord*countMaskWords(filter.frame))
}

// selectCells evaluates filter, and charges for that.
func (h *host) selectCells(filter cellFilter) *tilemap.Region {
	if filter.isIndexed() {
		return h.newRegion(h.listIndexedCells(filter))
	}
	h.chargeScan(filter)
	if filter.exactRegion != nil {
		return filter.exactRegion
	}
	return tilemap.SelectRegion(filter.frame, filter.toMask())
}

func (h *host) newRegion(points []tilemap.Point) *tilemap.Region {
	region := tilemap.RegionOf(points...)
	h.ChargeSteps(8 + countMaskWords(region.Frame())/8)
	return region
}

// listIndexedCells returns the cells of an indexed filter, layer by layer. The
// next call overwrites the result.
func (h *host) listIndexedCells(filter cellFilter) []tilemap.Point {
	h.pointBuffer = h.pointBuffer[:0]
	for _, layer := range filter.tileMap.Layers() {
		h.pointBuffer = layer.AppendPositions(h.pointBuffer, filter.match)
	}
	h.ChargeSteps(len(h.pointBuffer))
	return h.pointBuffer
}
