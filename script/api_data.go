package script

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/tilemap"
)

func newDataSection() apiSection {
	const intro = "This data belongs to one tile in one cell, and moves with that tile."
	return apiSection{"Names, properties and scripts", intro, []apiEntry{{
		name: "map.prop", params: "layer: Layer, x: integer, y: integer, key: string", returns: "value: any",
		doc: "Returns a property of a cell. If the cell does not set it, returns the tile's default, or nil. " +
			"A table is returned as a read-only copy.",
		example: `print(map.prop("mob", 4, 2, "hp"), map.prop("mob", 4, 2, "speed")) --> 3 1`,
		run: func(h *host) int {
			layer, point, key := h.checkLayer(1), h.checkPoint(2), h.checkString(4)
			return h.pushValues(h.toReadOnlyLua(layer.Prop(point, key)))
		},
	}, {
		name: "map.props", params: "layer: Layer, x: integer, y: integer", returns: "props: table<string, any>?",
		doc:     "Returns a read-only copy of all properties of a cell, or nil if the cell is empty.",
		example: `print(map.props("mob", 4, 2).hp) --> 3`,
		run: func(h *host) int {
			layer, point := h.checkLayer(1), h.checkPoint(2)
			if layer.At(point) == tilemap.Empty {
				return h.pushValues(lua.LNil)
			}
			return h.pushValues(h.toReadOnlyLua(layer.Props(point)))
		},
	}, {
		name: "map.set_prop", params: "layer: Layer, x: integer, y: integer, key: string, value: any",
		doc: "Sets a property to a copy of `value`, which must be a boolean, a finite number, a string or a table of those. " +
			"If `value` is nil, the tile's default applies again.",
		example: `map.set_prop("mob", 4, 2, "hp", 2)
print(map.prop("mob", 4, 2, "hp")) --> 2`,
		run: func(h *host) int {
			key, value := h.checkString(4), h.checkPlainData(5)
			return h.updateCellData(func(data *tilemap.Data) {
				h.ChargeSteps(len(key) + 8*len(data.Props))
				props := map[string]any{}
				maps.Copy(props, data.Props)
				props[key] = value
				if value == nil {
					delete(props, key)
				}
				data.Props = props
			})
		},
	}, {
		name: "map.named", params: "name: string", returns: "x: integer?, y: integer?, layer: string?",
		doc:     "Returns the position and the layer of the cell called `name`, or nil.",
		example: `print(map.named("boss")) --> 4 2 mob`,
		run: func(h *host) int {
			for layer, point := range h.turn.Map().CellsNamed(h.checkString(1)) {
				return h.pushPoint(point) + h.pushOptionalString(layer.Name())
			}
			return h.pushValues(lua.LNil)
		},
	}, {
		name: "map.name", params: "layer: Layer, x: integer, y: integer", returns: "name: string?",
		doc:     "Returns the name of a cell, or nil.",
		example: `print(map.name("doodad", 5, 3)) --> exit`,
		run: func(h *host) int {
			if data := h.checkLayer(1).Data(h.checkPoint(2)); data != nil {
				return h.pushOptionalString(data.Name)
			}
			return h.pushValues(lua.LNil)
		},
	}, {
		name: "map.set_name", params: "layer: Layer, x: integer, y: integer, name: string?",
		doc: "Sets the name of a cell. If `name` is nil, the name is removed.",
		example: `map.set_name("doodad", 3, 1, "prize")
print(map.named("prize")) --> 3 1 doodad`,
		run: func(h *host) int {
			return h.updateCellData(func(data *tilemap.Data) { data.Name = h.checkRetainedString(4) })
		},
	}, {
		name: "map.script", params: "layer: Layer, x: integer, y: integer, hook: Hook", returns: "code: string?",
		doc:     "Returns the cell's own script for `hook`, or nil. It does not return the script of the cell's tile.",
		example: `print(map.script("trigger", 2, 2, "on_enter")) --> game.say("Click.")`,
		run: func(h *host) int {
			if data, hook := h.checkLayer(1).Data(h.checkPoint(2)), h.checkHook(4); data != nil {
				return h.pushOptionalString(data.Scripts[hook].Code)
			}
			return h.pushValues(lua.LNil)
		},
	}, {
		name: "map.set_script", params: "layer: Layer, x: integer, y: integer, hook: Hook, code: string?",
		doc: "Sets the cell's own script for `hook`, or removes it if `code` is nil. " +
			"During play a script can only be removed; `tilery script` and the editor's console can also set one.",
		example: `map.set_script("trigger", 2, 2, "on_enter", nil)
print(map.script("trigger", 2, 2, "on_enter")) --> nil`,
		run: func(h *host) int {
			hook, script := h.checkHook(4), tilemap.Script{Code: h.checkRetainedString(5)}
			if h.isPlaying && script.Code != "" {
				h.raisef("a game cannot add scripts; use one script that reads `state` or a property")
			}
			return h.updateCellData(func(data *tilemap.Data) { data.Scripts[hook] = script })
		},
	}, {
		name: "map.at", params: "link: string, callback: fun(x: integer, y: integer, layer: string): any", returns: "result: any",
		doc: "Calls `callback` with the cell that `link` refers to, and returns its result. A link is `name` or `path.yaml#name`. " +
			"During the call, `map` refers to that cell's map, but the player's view does not change.",
		example: `print(map.at("cellar.yaml#landing", function(x, y) return map.title() .. " " .. x .. "," .. y end)) --> Cellar 1,0`,
		run: func(h *host) int {
			link, callback := h.checkString(1), h.checkFunction(2)
			h.ChargeSteps(linkSteps)
			h.finishLink(h.turn.RunAtLink(link, func(layer *tilemap.Layer, point tilemap.Point) {
				h.checkOpenedMap()
				h.pushValues(callback)
				h.L.Call(h.pushPoint(point)+h.pushOptionalString(layer.Name()), 1)
			}))
			return 1
		},
	}}}
}

// linkSteps is the cost of following a link.
const linkSteps = 100

// finishLink handles err, the result of following a link. It charges for the search
// of all cell names that the error's suggestion may have needed.
func (h *host) finishLink(err error) {
	if err != nil {
		h.ChargeSteps(100_000 + 100*h.turn.Map().CountDataCells())
		h.raiseIfError(err)
	}
	h.checkOpenedMap()
}

// checkOpenedMap applies the quota to the map that a link has made current.
func (h *host) checkOpenedMap() {
	if h.turn.OtherMapBytes() > maxMapBytes {
		h.raisef("the game has opened over %d MB of maps", maxMapBytes>>20)
	}
	h.extendQuotaForMap()
}

func (h *host) checkHook(index int) tilemap.Hook {
	var names []string
	for hook := range tilemap.OnTurn + 1 {
		names = append(names, hook.String())
	}
	hook := slices.Index(names, h.checkString(index))
	if hook < 0 {
		h.ChargeSteps(suggestionSteps)
		h.raisef("%s", diag.FormatUnknownName("hook", h.checkString(index), names))
	}
	return tilemap.Hook(hook)
}

// updateCellData takes a layer, x and y from the first three arguments, and replaces
// that cell's data with a copy that update has modified.
func (h *host) updateCellData(update func(*tilemap.Data)) int {
	layer, point := h.checkLayer(1), h.checkCell(2)
	if layer.At(point) == tilemap.Empty {
		h.raisef("there is no tile at %d,%d on the %s layer", point.X, point.Y, layer.Name())
	}
	h.checkMapWrite()
	h.ChargeSteps(60)
	var data tilemap.Data
	if old := layer.Data(point); old != nil {
		data = *old
		h.addCellDataBytes(-old.EstimateBytes())
	}
	update(&data)
	h.ChargeSteps(data.EstimateBytes() / 32)
	h.addCellDataBytes(data.EstimateBytes())
	layer.SetData(point, normalizeCellData(&data))
	return 0
}

// normalizeCellData returns nil if data is empty, so that equal cells have one representation.
func normalizeCellData(data *tilemap.Data) *tilemap.Data {
	if len(data.Props) == 0 {
		data.Props = nil
	}
	if data.Name == "" && data.Props == nil && data.Scripts == (tilemap.Scripts{}) && data.Placement == nil && data.Foreign == nil && data.Source == nil {
		return nil
	}
	return data
}
