package scaffold

import (
	_ "embed"

	"tilery/tilemap"
)

//go:embed rules.lua
var customRulesSource string

// Templates returns all templates. The first is the default.
func Templates() []Template {
	return []Template{
		{
			Name: "walk", Help: "A room to walk in, and to fill with your own triggers",
			rules: "walk", tileset: "dungeon", paintLevel: paintWalkLevel,
			defaultSize: tilemap.Pt(20, 12), minSize: tilemap.Pt(1, 1),
		},
		{
			Name: "adventure", Help: "Characters, keys, doors and levers, with no code; a pack is a whole game",
			rules: "adventure", tileset: "adventure", paintLevel: paintAdventureLevel, samplePack: "adventure",
			defaultSize: tilemap.Pt(16, 9), minSize: tilemap.Pt(4, 1),
		},
		{
			Name: "story", Help: "An almost empty adventure; its tests pass however you edit it",
			rules: "adventure", tileset: "adventure", paintLevel: paintStoryLevel, testsOnlyStart: true,
			manifestSuffix: storyScreens,
			defaultSize:    tilemap.Pt(20, 12), minSize: tilemap.Pt(2, 1),
		},
		{
			Name: "sokoban", Help: "Boxes to push onto goals",
			rules: "sokoban", tileset: "sokoban", paintLevel: paintSokobanLevel,
			defaultSize: tilemap.Pt(9, 7), minSize: tilemap.Pt(3, 1),
		},
		{
			Name: "minesweeper", Help: "A board of any shape, solvable without guessing",
			rules: "minesweeper", tileset: "minesweeper", paintLevel: paintMinesweeperLevel,
			defaultSize: tilemap.Pt(12, 12), minSize: tilemap.Pt(1, 1),
		},
		{
			Name: "life", Help: "Life, or any other B/S rule",
			rules: "life", tileset: "life", paintLevel: paintLifeLevel,
			defaultSize: tilemap.Pt(38, 18), minSize: tilemap.Pt(1, 1),
		},
		{
			Name: "crawl", Help: "A roguelike: paint its first floor, and the rest are generated",
			rules: "crawl", tileset: "crawl", paintLevel: paintCrawlLevel,
			defaultSize: tilemap.Pt(38, 18), minSize: tilemap.Pt(12, 8),
		},
		{
			Name: "custom", Help: "A small ruleset of your own, in Lua",
			rules: "rules.lua", tileset: "dungeon", paintLevel: paintCustomLevel, rulesSource: customRulesSource,
			defaultSize: tilemap.Pt(14, 9), minSize: tilemap.Pt(2, 1),
		},
	}
}

const goalScript = `if event.mob == "player" then
  game.say("You made it.")
  game.win()
end
`

func paintWalkLevel(c canvas) (moves string) {
	topLeft, bottomRight := c.paintRoom()
	c.putTile(topLeft, "player", nil)
	if topLeft == bottomRight {
		return "right"
	}
	c.putTile(bottomRight, "goal", nil)
	c.putTile(bottomRight, "plate", &tilemap.Data{Scripts: tilemap.Scripts{tilemap.OnEnter: {Code: goalScript}}})
	return formatRoute(topLeft, bottomRight)
}

const villagerDialogue = `[if asked] "Mind the step." [stop]
"The way out is locked, I'm afraid."
* Could I have the key?
  "You only had to ask." [give key] [remember asked]
* I like it here.
  "That's what I said, years ago."
`

func paintAdventureLevel(c canvas) (moves string) {
	topLeft, bottomRight := c.paintRoom()
	y := (topLeft.Y + bottomRight.Y) / 2
	villager, goal := tilemap.Pt(topLeft.X, y), tilemap.Pt(bottomRight.X, y)
	door := tilemap.Pt(max(goal.X-3, villager.X+2), y)
	c.fillRect(tilemap.RectOf(tilemap.Pt(door.X, topLeft.Y), tilemap.Pt(door.X, bottomRight.Y)), "wall")
	c.putTile(door, "floor", nil)
	c.putTile(door, "locked_door", nil)
	c.putTile(villager, "villager", &tilemap.Data{Props: map[string]any{"text": villagerDialogue}})
	c.putTile(tilemap.Pt(villager.X+1, y), "player", nil)
	c.putTile(goal, "goal", nil)
	// The route from the villager is one move longer than the player's: that move opens the door.
	return "left/1 " + formatRoute(villager, goal)
}

const storyScreens = `story: true
title_screen:
  text: Introduce your story here, in pack.yaml.
ending:
  title: The End
  text: Write your ending here, in pack.yaml.
`

func paintStoryLevel(c canvas) (moves string) {
	topLeft, bottomRight := c.paintRoom()
	c.putTile(topLeft, "player", nil)
	c.putTile(bottomRight, "goal", &tilemap.Data{Props: map[string]any{"text": "You have arrived."}})
	return ""
}

func paintSokobanLevel(c canvas) (moves string) {
	topLeft, bottomRight := c.paintRoom()
	y := (topLeft.Y + bottomRight.Y) / 2
	box, goal := tilemap.Pt(topLeft.X+1, y), tilemap.Pt(bottomRight.X, y)
	c.putTile(tilemap.Pt(topLeft.X, y), "player", nil)
	c.putTile(box, "box", nil)
	c.putTile(goal, "goal", nil)
	return formatRoute(box, goal)
}

func paintMinesweeperLevel(c canvas) (moves string) {
	const cellsPerMine = 7
	c.fillRect(c.Bounds(), "closed")
	c.setParam("mines", c.Size().X*c.Size().Y/cellsPerMine)
	return ""
}

func paintLifeLevel(c canvas) (moves string) {
	c.fillRect(c.Bounds(), "dish")
	glider := []tilemap.Point{{X: 2, Y: 1}, {X: 3, Y: 2}, {X: 1, Y: 3}, {X: 2, Y: 3}, {X: 3, Y: 3}}
	if c.Contains(glider[len(glider)-1]) {
		for _, position := range glider {
			c.putTile(position, "cell", nil)
		}
	}
	return "step*8"
}

func paintCrawlLevel(c canvas) (moves string) {
	topLeft, bottomRight := c.paintRoom()
	c.putTile(topLeft, "player", nil)
	c.putTile(topLeft.Add(tilemap.Pt(3, 1)), "blade", nil)
	c.putTile(topLeft.Add(tilemap.Pt(6, 3)), "rat", nil)
	c.putTile(topLeft.Add(tilemap.Pt(8, 2)), "heart", nil)
	c.putTile(topLeft.Add(tilemap.Pt(4, 4)), "scroll", nil)
	c.putTile(topLeft.Add(tilemap.Pt(1, 3)), "potion", nil)
	c.putTile(bottomRight, "stairs", nil)
	return ""
}

func paintCustomLevel(c canvas) (moves string) {
	const spareOil = 5
	topLeft, bottomRight := c.paintRoom()
	c.putTile(topLeft, "player", nil)
	c.putTile(tilemap.Pt(bottomRight.X, topLeft.Y), "coin", nil)
	c.putTile(bottomRight, "coin", nil)
	c.setParam("oil", c.Size().X+c.Size().Y+spareOil)
	return formatRoute(topLeft, bottomRight)
}
