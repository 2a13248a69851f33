package script

func newRulesSection() apiSection {
	const intro = "A ruleset is a Lua file that returns a table with any of these fields. " +
		"If it has neither `on_move` nor `actions`, the arrow keys move the player."
	return apiSection{"Rulesets", intro, []apiEntry{{
		name: "rules.title", returns: "string",
		doc:     "The name of the game.",
		example: `rules.title = "Catch" --> (title: Catch)`,
	}, {
		name: "rules.help", returns: "string",
		doc:     "Short instructions, shown above the list of keys.",
		example: `rules.help = "Catch the guard." --> (help: Catch the guard.)`,
	}, {
		name:    "rules.on_start",
		doc:     "Runs once, before the first move.",
		example: `function rules.on_start() game.say("Welcome to the " .. map.title()) end --> Welcome to the Yard`,
	}, {
		name: "rules.on_move", params: "dx: integer, dy: integer",
		doc: "Handles the moves `up`, `down`, `left` and `right`.",
		example: `-- moves: up
function rules.on_move(dx, dy) print(dx, dy) end --> 0 -1`,
	}, {
		name: "rules.on_turn",
		doc:  "Runs at the end of every turn, after the move, its triggers and the `on_turn` scripts of tiles and cells.",
		example: `-- moves: right right
function rules.on_turn()
  if map.any("player", "key") then game.win() end --> (won)
end`,
	}, {
		name: "rules.actions", returns: "Action[]",
		doc: "Declares further moves. If an action's `run` has parameters, the action targets a cell and receives its `x`, `y`. " +
			"The first such action is the main action.",
		example: `-- moves: dig:3,2
rules.actions = {
  { name = "dig", key = "d", mouse = "left", help = "Dig through a wall", run = function(x, y)
    print(map.replace("wall", "grass", map.rect(x, y, 1, 1))) --> 1
  end },
}`,
	}, {
		name: "rules.params", returns: "Param[]",
		doc: "Declares the game's settings. A map's `params` and the flag `--param` set their values. " +
			"Handlers read them from the global table `params`.",
		example: `rules.params = { { name = "lives", type = "int", default = 3, min = 1, max = 9, help = "Lives at the start" } }
function rules.on_start() print(params.lives) end --> 3`,
	}, {
		name: "rules.on_tick",
		doc:  "Makes the game real-time: a timer plays the move `tick`, which runs this handler. Ticks are recorded like any other move.",
		example: `-- moves: tick*3
function rules.on_tick()
  state.time = (state.time or 0) + 1
  if state.time == 3 then game.lose() end --> (lost)
end`,
	}, {
		name: "rules.tick", returns: "Tick",
		doc: "Configures the timer. It can play one of the game's actions instead of `tick`.",
		example: `rules.actions = { { name = "step", key = "n", run = function() end } }
rules.tick = { action = "step", rate = 5, paused = true } --> (step, 5 times a second)`,
	}, {
		name: "rules.timed", returns: "boolean",
		doc:     "Shows the elapsed time, and records the best time instead of the fewest moves.",
		example: `rules.timed = true --> (timed)`,
	}}}
}

func newHooksSection() apiSection {
	const intro = "These fields of a ruleset serve hints, the editor, `check` and `solve`. Any change that they make to the game is rolled back."
	return apiSection{"Hooks for tools", intro, []apiEntry{{
		name: "rules.hint", returns: "move: string?, why: string?, cells: Region?",
		doc: "Returns a suggested move, the reason for it, and the cells to highlight with that reason. " +
			"It should use only what the player can see. If a game hides anything, `solve` follows these hints instead of searching.",
		example: `function rules.hint()
  return "right", "The key lies to the east.", map.where("key") --> (hint: right, The key lies to the east. [(3,1)])
end`,
	}, {
		name: "rules.hint_sequence", params: "add: fun(move: string)",
		doc: "Calls `add` for each of several hints, in the order in which to play them. " +
			"When `solve` follows hints, it plays these and then asks again; it uses `rules.hint` whenever none is added. " +
			"Define it if each call of `rules.hint` has to read the whole board.",
		example: `function rules.hint_sequence(add)
  for _ = map.find("player") + 1, map.find("key") do add("right") end
end
function rules.hint() return "right", "The key lies to the east." end --> (hint: right, The key lies to the east. [])`,
	}, {
		name: "rules.overlay", returns: "summary: string?, marks: Mark[]?",
		doc: "Returns a line of text and the cells for the editor to mark. It runs on the game's start position.",
		example: `function rules.overlay()
  local wet = map.where("water"):grow(4)
  return "Splash zone", { { name = "wet", cells = wet, color = "blue" } } --> (Splash zone: 8 cells wet)
end`,
	}, {
		name: "rules.check", params: "report: fun(message: string, x?: integer, y?: integer)",
		doc: "Calls `report` for each problem in the level, for `check` and the editor. It runs on the game's start position.",
		example: `function rules.check(report)
  for x, y in map.each("monster") do
    if map.prop("mob", x, y, "hp") > 2 then report("too tough", x, y) end --> (finding at 4,2: too tough)
  end
end`,
	}, {
		name: "rules.check_text", params: "name: string, text: string", returns: "message: string?, line: integer?",
		doc: "Returns the first syntax error in `text`, and its line. `text` is the value of the property or param `name`, whose type is `text`. " +
			"The editor calls it after each change to that value. No game is running, so it cannot use `map`, `game` or `params`.",
		example: `function rules.check_text(name, text)
  if name == "riddle" and not text:find("?", 1, true) then
    return "a riddle needs a question mark", 1 --> (an empty riddle, line 1: a riddle needs a question mark)
  end
end`,
	}, {
		name: "rules.prune", returns: "is_dead_end: (fun(): boolean)?",
		doc: "Runs once before a search, and returns a function that tells whether the current position can no longer be won. " +
			"That function may use values that `rules.prune` computed, including regions. " +
			"The solver does not verify it, so a wrong answer gives a wrong result.",
		example: `-- moves: down down
function rules.prune()
  local deep = map.where("water")
  return function() return map.any("player", deep) end --> (dead end)
end`,
	}, newSolverHookEntry(), {
		name: "rules.ignore", returns: "string[]",
		doc: "Lists the keys of `state` that do not affect winning, such as a step counter. " +
			"The solver treats positions that differ only in those keys as equal.",
		example: `-- moves: right left
rules.ignore = { "steps" }
function rules.on_turn() state.steps = (state.steps or 0) + 1 end --> (same solver key as the start)`,
	}}}
}
