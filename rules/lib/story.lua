-- The adventure kit's texts: lines to say, `* choices` and `[commands]`. What is
-- indented under a choice or a condition belongs to it. A text has no loops, so
-- the solver can try every branch.
--
--   Who goes there?
--   * [if bun] A friend, with a bun.
--     Pass, friend. [take bun] [open gate]
--   * Nobody.

local story = {}

---@class Line
---@field number integer
---@field indent integer
---@field text string
---@field choice boolean
---@field condition? string
---@field otherwise? boolean
---@field card_title? string is set if the line is shown as a card
---@field commands {verb: string, object: string}[]
---@field body Line[]

---@class ArgumentFormat
---@field is_valid fun(argument: string): any
---@field requirement string completes an error message that starts with the command

---@type ArgumentFormat
local NAME = { is_valid = function(argument) return argument ~= "" end, requirement = "needs a name after it" }

---@type ArgumentFormat
local NOTHING = { is_valid = function(argument) return argument == "" end, requirement = "takes nothing after it" }

---Returns the format of an optional integer from 1 to `maximum`.
---@param unit string
---@param maximum integer
---@return ArgumentFormat
local function make_integer_format(unit, maximum)
  return {
    is_valid = function(argument)
      local number = tonumber(argument:match("^%d+$") or "")
      return argument == "" or number and number >= 1 and number <= maximum
    end,
    requirement = ("takes a number of %s from 1 to %d, or nothing"):format(unit, maximum),
  }
end

---The format of each command's argument.
---@type table<string, ArgumentFormat>
local ARGUMENT_FORMATS = {
  ["if"] = NAME, give = NAME, take = NAME, remember = NAME, forget = NAME, open = NAME, close = NAME, toggle = NAME,
  teleport = NAME, become = NAME, sound = NAME,
  leave = NOTHING, win = NOTHING, lose = NOTHING, stop = NOTHING, page = NOTHING,
  hurt = make_integer_format("health points", 9999),
  heal = make_integer_format("health points", 9999),
  wait = make_integer_format("milliseconds", 10000),
  card = { is_valid = function(title) return #title <= 1024 end, requirement = "takes a title of at most 1024 bytes" },
  walk = { is_valid = function(argument) return argument:find("%s") end, requirement = "needs a mob's name and then a link" },
}

---@param line Line
---@param message string
local function raise_line_error(line, message)
  error(("line %d of the text: %s"):format(line.number, message), 0)
end

---Adds a command or a condition to `line`.
---@param line Line
---@param source string the text between [ and ]
local function parse_command(line, source)
  local verb, object = source:match("^%s*(%S*)%s*(.-)%s*$")
  verb = verb:lower()
  if verb == "else" then
    line.otherwise = true
    if object ~= "" then parse_command(line, object) end
  elseif not ARGUMENT_FORMATS[verb] then
    raise_line_error(line, ("[%s] is not a command; the commands are if, else, give, take, remember, forget, open, close, toggle, "
      .. "teleport, become, leave, walk, hurt, heal, page, wait, sound, card, win, lose and stop, and \\[ is a plain bracket"):format(verb))
  elseif not ARGUMENT_FORMATS[verb].is_valid(object) then
    raise_line_error(line, ("[%s] %s"):format(verb, ARGUMENT_FORMATS[verb].requirement))
  elseif verb == "if" then
    line.condition = line.condition and line.condition .. "," .. object or object
  elseif verb == "card" then
    line.card_title = object
  else
    table.insert(line.commands, { verb = verb, object = object })
  end
end

---@param number integer
---@param source string
---@return Line
local function parse_line(number, source)
  local indent, rest = source:match("^( *)(.*)")
  local star_count
  rest, star_count = (rest .. " "):gsub("^%*%s", "")
  local line = { number = number, indent = #indent, choice = star_count > 0, text = "", commands = {}, body = {} }
  if rest:find("[", 1, true) then
    rest = (" " .. rest):gsub("%s*(\\?)%[([^%[%]]*)(%]?)", function(escape, command_source, closing)
      if escape ~= "" then return nil end
      if closing == "" then raise_line_error(line, "a [ has no ]") end
      parse_command(line, command_source)
      return ""
    end)
  end
  if rest:find("\\", 1, true) then rest = rest:gsub("\\([%[*])", "%1") end
  line.text = rest:match("^%s*(.*%S)") or ""
  if line.choice and line.text == "" then raise_line_error(line, "a choice needs some words after its *") end
  if line.card_title == "" then
    if line.choice or line.text == "" then raise_line_error(line, "[card] needs a title after it") end
    line.card_title, line.text = line.text, ""
  end
  return line
end

---Raises an error for a misplaced [else], or a condition with an empty body.
---@param lines Line[]
local function validate_block(lines)
  for i, line in ipairs(lines) do
    local previous = lines[i - 1]
    if line.otherwise and not (previous and previous.condition and previous.choice == line.choice) then
      raise_line_error(line, "[else] must follow a line with [if ...], at the same indent")
    elseif line.text == "" and not line.card_title and #line.commands + #line.body == 0 then
      raise_line_error(line, "nothing depends on this condition; indent the lines under it by two spaces")
    end
    validate_block(line.body)
  end
end

---Parses a text, or raises an error that names the line.
---@param text string
---@return Line[]
function story.parse_text(text)
  local parents = { { indent = -2, body = {} } } -- the root, and the lines that enclose the next one
  local number = 0
  for source in (text:gsub("\t", "    ") .. "\n"):gmatch("([^\n]*)\n") do
    number = number + 1
    if source:find("%S") then
      local line = parse_line(number, source)
      while line.indent < parents[#parents].indent + 2 do table.remove(parents) end
      table.insert(parents[#parents].body, line)
      if line.choice or line.condition or line.otherwise then table.insert(parents, line) end
    end
  end
  validate_block(parents[1].body)
  return parents[1].body
end

---Returns the first syntax error in `text`, or nothing.
---@param text string
---@return string? message
---@return integer? line_number
function story.find_syntax_error(text)
  local is_valid, parse_error = pcall(story.parse_text, text)
  if is_valid then return end
  local line_number, message = tostring(parse_error):match("^line (%d+) of the text: (.*)")
  return message or tostring(parse_error), tonumber(line_number or "")
end

---Runs a parsed text. The last line before a group of choices is their question.
---@param text_lines Line[]
---@param is_true fun(condition: string): boolean
---@param run_command fun(verb: string, object: string): boolean? returns true if the game has ended
function story.run_lines(text_lines, is_true, run_command)
  local pending_text -- is held back, because it may become a question
  local is_stopped = false
  local run_block

  ---Says the pending text, and makes `next_line` pending.
  ---@param next_line string?
  local function flush_text(next_line)
    if pending_text then game.say(pending_text) end
    pending_text = next_line
  end

  ---@param line Line
  local function run_line(line)
    local text = not line.choice and line.text ~= "" and line.text or nil
    if line.card_title then
      flush_text()
      game.show_card(line.card_title, text)
    elseif text then
      flush_text(text)
    end
    for _, command in ipairs(line.commands) do
      flush_text()
      if command.verb == "stop" or run_command(command.verb, command.object) then is_stopped = true end
    end
    run_block(line.body)
  end

  ---@param lines Line[]
  function run_block(lines)
    local offered, labels = {}, {}
    local is_branch_taken = false
    for i, line in ipairs(lines) do
      if is_stopped then return end
      is_branch_taken = line.otherwise and is_branch_taken or false
      if not is_branch_taken and (not line.condition or is_true(line.condition)) then
        is_branch_taken = true
        if line.choice then
          offered[#offered + 1] = line
          labels[#labels + 1] = line.text
        else
          run_line(line)
        end
      end
      if #offered > 0 and not (lines[i + 1] and lines[i + 1].choice) then
        local chosen = offered[game.ask(pending_text or "What now?", labels)]
        offered, labels = {}, {}
        pending_text = nil
        run_line(chosen)
      end
    end
  end

  run_block(text_lines)
  flush_text()
end

return story
