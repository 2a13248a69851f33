package script

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/tilemap"
)

func newMobsSection() apiSection {
	const intro = "Only these functions and [those that move several tiles](#moving-several-tiles) fire triggers, and only when they move or create a mob. " +
		"The triggers run after the current handler returns."
	return apiSection{"Moving", intro, []apiEntry{{
		name: "map.move", params: "layer: Layer, x: integer, y: integer, to_x: integer, to_y: integer", returns: "moved: boolean",
		doc: "Moves a tile to another cell, and returns false if it is blocked. A mob needs a free cell. " +
			"If it moves, it fires `on_exit` and `on_enter`; otherwise it fires the `on_bump` of the blocking cell. " +
			"Any other tile needs a cell that is empty on its layer.",
		example: `print(map.move("mob", 1, 1, 1, 0), map.move("mob", 1, 1, 2, 2)) --> false true
--> Click.`,
		run: func(h *host) int {
			layer, from, to := h.checkLayer(1), h.checkPoint(2), h.checkPoint(4)
			h.checkMapWrite()
			return h.pushBool(h.turn.MoveTile(layer, from, to))
		},
	}, {
		name: "map.teleport", params: "x: integer, y: integer, to: integer|string, to_y?: integer", returns: "moved: boolean",
		doc: "Moves a mob to a free cell, given as coordinates or as a link: `name` or `path.yaml#name`. " +
			"If the player moves to another map, that map becomes current. A blocked teleport returns false, and does not fire `on_bump`.",
		example: `map.teleport(1, 1, "cellar.yaml#landing")
print(map.title(), map.find("player")) --> Cellar 1 0`,
		run: func(h *host) int {
			from := h.checkPoint(1)
			h.checkMapWrite()
			link, isLink := h.Argument(3).(lua.LString)
			if !isLink {
				return h.pushBool(h.turn.TeleportMob(from, h.checkPoint(3)))
			}
			h.ChargeSteps(linkSteps)
			moved, err := h.turn.TeleportMobToLink(from, string(link))
			h.finishLink(err)
			return h.pushBool(moved)
		},
	}, {
		name: "map.spawn", params: "tile: string, x: integer, y: integer, props?: table<string, any>", returns: "spawned: boolean",
		doc: "Creates a mob on a free cell, and fires the cell's `on_enter`. Returns false if the cell is not free.",
		example: `print(map.spawn("guard", 5, 1, { hp = 9 }), map.spawn("guard", 0, 0)) --> true false
print(map.prop("mob", 5, 1, "hp")) --> 9`,
		run: func(h *host) int {
			mob, point := tilemap.Cell{Tile: h.checkTile(1)}, h.checkPoint(2)
			if h.hasArgument(4) {
				mob.Data = normalizeCellData(&tilemap.Data{Props: h.checkPlainTable(4)})
			}
			h.checkLayerWrite(h.turn.Map().Mobs())
			if mob.Data != nil && h.turn.Map().IsFree(point) {
				h.addCellDataBytes(mob.Data.EstimateBytes())
			}
			return h.pushBool(h.turn.SpawnMob(point, mob))
		},
	}, {
		name: "map.remove", params: "x: integer, y: integer", returns: "tile: string?",
		doc:     "Removes the mob from a cell, and returns the name of its tile, or nil. No trigger fires.",
		example: `print(map.remove(4, 2), map.remove(4, 2)) --> guard nil`,
		run: func(h *host) int {
			point, mobs := h.checkPoint(1), h.checkMapWrite().Mobs()
			removedID := mobs.At(point)
			mobs.SetTile(point, tilemap.Empty)
			return h.pushTileName(mobs.Tileset(), removedID)
		},
	}, {
		name: "map.free", params: "x: integer, y: integer", returns: "free: boolean",
		doc:     "Returns whether a mob can move to the cell: it is passable and has no mob.",
		example: `print(map.free(2, 1), map.free(4, 2)) --> true false`,
		run:     func(h *host) int { return h.pushBool(h.turn.Map().IsFree(h.checkPoint(1))) },
	}}}
}
