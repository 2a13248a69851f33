package sandbox_test

// programKinds are the start symbols of grammar.
var programKinds = []string{"statements", "calls", "operators", "tokens", "patterns", "formats", "tables", "numbers", "errors"}

// grammar maps each symbol to its alternatives, which " ¦ " separates. «name»
// refers to a symbol. If the last alternative of a symbol is recursive, its first
// three must not be. Every generated program terminates, and depends on no
// behaviour that the Lua 5.1 manual leaves undefined.
var grammar = map[string]string{
	// The variables a to d hold any value; x, y and z hold numbers. Depending on
	// the nesting, each is a global, a local, a parameter or an upvalue.
	"statements": `a, b, x, y, z = 1, "s", 2, 3, 4 local t, closures, budget = {}, {}, 60 ` +
		`local function more() budget = budget - 1 return budget > 0 end ` +
		`local function pass(...) return ... end local function none() end ` +
		`local lib = {ipairs = ipairs, next = next, pass = pass} function lib:get(...) return self, ... end ` +
		`function lib:each(list) return ipairs(list) end ` +
		`local function main(«parameters», ...) «padding» «block» «block» «block» show(a, b, c, d, x, y, z) end ` +
		`main(5, 6, 7, nil, 8) for i = 1, #closures do show(closures[i]()) end show(t[1], t[2], t.k, a, b, c, d, x, y, z)`,
	// An instruction can address only the first 256 constants of a function.
	"padding":    ` ¦  ¦  ¦ local p, q, r ¦ ` + repeatNumbered("if t[%d.5] then return end ", 256),
	"parameters": `x ¦ a, x ¦ x, y, a ¦ z, b, c ¦ d`,
	"variable":   `a ¦ b ¦ c ¦ d`,
	"counter":    `x ¦ y ¦ z`,
	"target":     `«variable» ¦ «variable» ¦ «variable» ¦ t[1] ¦ t.k ¦ t[«digit»] ¦ pass(t).k`,
	"digit":      `1 ¦ 2 ¦ 3`,
	"block":      `«statement» ¦ «statement» ¦ «statement»; «statement» ¦ «statement»; «statement»; «block»`,
	"loop body": `«block» ¦ «block» if «value» then break end ¦ if «value» then «capture» break end «block» ¦ «block» break ¦ ` +
		`do break end «block» ¦  ¦ «capture» «block» ¦ if «value» then else break end`,
	"capture": `do local e = «value» closures[#closures+1] = function() return e, «variable», «counter» end end ¦ ` +
		`closures[#closures+1] = function() «counter» = «counter» + 1 return «variable», «counter» end`,
	"statement": `«target» = «value» ¦ «counter» = «number» ¦ show(«values») ¦ «target», «target» = «values» ¦ «target», «target», «target» = «values» ¦ ` +
		`«target» = «values» ¦ «counter», «counter» = «number», «number» ¦ local «variable» = «value» ¦ local «variable», «variable» = «values» ¦ ` +
		`local «variable», «variable», «variable» = «values» ¦ local «counter» = «number» ¦ local «variable» ¦ «capture» ¦ ` +
		`if «value» then «block» end ¦ if «value» then «block» elseif «value» then «block» else «block» end ¦ if «value» then else «block» end ¦ ` +
		`for «counter» = 1, «digit» do «loop body» end ¦ for «counter» = "3", «digit», -1 do «loop body» end ¦ ` +
		`for «counter» = «bound», «bound», «step» do «loop body» end ¦ ` +
		`for «counter», «variable» in «iterator» do «loop body» end ¦ for «variable» in «iterator» do «loop body» end ¦ ` +
		`for «variable», «variable», «variable», «variable» in «iterator» do «loop body» end ¦ ` +
		`while («value») and more() do «loop body» end ¦ while true do if not more() then break end «loop body» end ¦ ` +
		`repeat «loop body» until «value» or not more() ¦ ` +
		`repeat local e = «value» «capture» until (function() return e end)() or not more() ¦ ` +
		`show(pcall(function(«variable», ...) «block» if «value» then error("e", «digit» - 1) end return «values» end, «values»)) ¦ ` +
		`show(xpcall(function(...) local «variable» = «value» «capture» «block» error({}) end, function(e) return «variable» end)) ¦ ` +
		`local function f(«counter», «variable», ...) «block» return «values» end show(f(«number», «values»)) ¦ ` +
		`do local u = {«fields»} show(u[1], u[2], u[3], u[9], u[10], u.k) end ¦ ` +
		`do local o = {} function o:m(«variable», ...) return self == o, «values» end show(o:m(«values»)) end ¦ do «statement» end`,
	"bound": `«digit» ¦ (pass(«digit»)) ¦ pass(«digit», 9) ¦ #pass("ab") ¦ («value») and 1 or 3 ¦ pass(lib).pass(2) ¦ pass(7) % 4 ¦ "2"`,
	"step":  `1 ¦ -1 ¦ 0.5 ¦ pass(2, 0) ¦ («value») and 1 or -1`,
	// Each iterator yields a number, and then any value. No list has more than three
	// expressions, because Lua 5.1 itself miscompiles the loop after a longer one.
	"iterator": `ipairs(«list») ¦ ipairs(«list») ¦ ipairs(«list», «values») ¦ ipairs(«list») ¦ next, «list» ¦ pass(next), pass(«list») ¦ «library».ipairs(«list») ¦ «library»:each(«list») ¦ ` +
		`pass(ipairs)(«list») ¦ «library».next, «list», nil ¦ «library».pass(ipairs(«list»)) ¦ ` +
		`(function(...) return ... end)(ipairs(«list»)) ¦ (pass(next)), «list» ¦ (none() or ipairs)(«list») ¦ ` +
		`function(_, i) if not i then return 1, «simple value» end end ¦ «library»[pass("ipairs")](«list») ¦ ({ipairs})[1](«list»)`,
	"list":    `{4, 5} ¦ {1, «digit», "i"} ¦ {} ¦ pass({6})`,
	"library": `lib ¦ lib ¦ pass(lib) ¦ (pass(lib)) ¦ ({lib})[1] ¦ ((«value») and lib or lib) ¦ «library»:get(«values»)`,
	"fields": `«values» ¦ k = «value» ¦ [«digit»] = «value», «values» ¦ 1, 2, 3, 4, 5, 6, 7, «values» ¦ «values»; k = pass(«values») ¦ ` +
		`«fields», «fields»`,
	"values":       `«value» ¦ «value», «value» ¦ ... ¦ none() ¦ pass(«values») ¦ «library»:get(«values») ¦ «value», «values»`,
	"simple value": `«variable» ¦ «literal» ¦ «counter»`,
	"value": `«variable» ¦ «literal» ¦ «target» ¦ «number» ¦ (...) ¦ (pass(«values»)) ¦ not «value» ¦ («number» «comparison» «number») ¦ ` +
		`(«value» == «value») ¦ «value» ~= «value» ¦ «counter» «comparison» «counter» ¦ «value» and «value» ¦ «value» or «value» ¦ ` +
		`(«value» and «value» or «value») ¦ not («value» or «value») ¦ ("<" .. «digit» .. «digit» / 2) ¦ ` +
		`((«digit» .. type(«value»)) .. pass("|", 0)) ¦ type(«value»):upper() ¦ ({«values»})[«digit»] ¦ «library».pass(«values») ¦ ` +
		`(function(...) return «values» end)(«values») ¦ («value» or «value») and «value»`,
	"literal":    `nil ¦ true ¦ false ¦ 0 ¦ 7 ¦ "w"`,
	"comparison": `< ¦ <= ¦ > ¦ >= ¦ == ¦ ~=`,
	"number": `«counter» ¦ «digit» ¦ «counter» ¦ - «number» ¦ «number» + «number» ¦ («number» - «number») ¦ «number» % «digit» ¦ ` +
		`(«number» * «digit») ¦ #"ab" ¦ (pass(«number»)) ¦ select("#", «values») ¦ («value» and «number» or «number»)`,

	// Every operation on a node prints its operands and returns a new node, so the
	// output shows the order of evaluation and the contents of each register.
	"calls": `local meta, ids, count = {}, {}, 0 ` +
		`local function new() local n = setmetatable({}, meta) count = count + 1 ids[n] = count return n end ` +
		`local function trace(name, ...) local v = {...} for i = 1, select("#", ...) do v[i] = ids[v[i]] or v[i] end ` +
		`show(name, unpack(v, 1, select("#", ...))) return new(), new() end ` +
		`for _, e in ipairs{"index", "newindex", "call", "add", "mul", "mod", "pow", "concat"} do ` +
		`meta["__" .. e] = function(...) return trace(e, ...) end end meta.__unm = function(n) return trace("unm", n) end ` +
		`local function once(...) local n = trace("once", ...) return function(s, c) if c ~= 0 then return 0, n, s, c end end, ... end ` +
		`local function first(f) return f end local box = {once = once} function box:get() return self end ` +
		`local u = new() g = new() ` +
		`local function main(p, q, ...) «call padding» local l = new() «call statement» «call statement» «call statement» ` +
		`trace("end", l, p, q, u, g) return «nodes» end trace("result", main(new(), new(), new(), new()))`,
	"call padding":  ` ¦  ¦  ¦ ` + repeatNumbered("if ids[%d.5] then return end ", 256),
	"node variable": `l ¦ p ¦ q ¦ u ¦ g`,
	"prefix": `«node variable» ¦ «node variable» ¦ (...) ¦ «prefix».k ¦ «prefix»[«node»] ¦ «prefix»"s" ¦ «prefix»{«nodes»} ¦ «prefix»() ¦ ` +
		`«prefix»:m(«nodes») ¦ «prefix»:m"s" ¦ («node») ¦ «prefix»(«nodes»)`,
	"node": `«node variable» ¦ «node variable» ¦ new() ¦ «prefix» ¦ «prefix» ¦ - «node» ¦ «node» «node operator» «prefix» ¦ ` +
		`(2 «node operator» «node») ¦ («node» and «node») ¦ («node» or «node») ¦ (nil or «node») ¦ ` +
		`(function(...) return «nodes» end)(«nodes») ¦ «node» «node operator» «node»`,
	"node operator": `+ ¦ * ¦ % ¦ ^ ¦ ..`,
	"nodes":         `«node» ¦ «node» ¦ ... ¦ «node», «nodes»`,
	"factory":       `once ¦ box.once ¦ box:once ¦ box:get().once ¦ box:get():once ¦ first(first, «nodes»)(once) ¦ first(box, «nodes»).once ¦ (once)`,
	"call statement": `«node variable» = «node»; ¦ «node variable», «node variable» = «node», «nodes»; ¦ l(«nodes»):m(«nodes»); ¦ ` +
		`first(«prefix»).k = «node»; ¦ first(«prefix»)[«node»], «node variable», l.k = «node», «nodes»; ¦ ` +
		`local l, p = «node», «nodes»; ¦ trace("values", «nodes»); ¦ if «node» then trace("then", «nodes») end ¦ ` +
		`for i, «node variable», s, c in «factory»(«nodes») do trace("loop", i, l, p, s, c) end ¦ ` +
		`for i in «factory»(«nodes») do «call statement» end ¦ for i, v, s in «factory»(«nodes»), «node», «node» do trace("loop", v, s) end ¦ ` +
		`function l.k.f() end function p.k:m() end ¦ repeat local q = «node»; «call statement» until «node»; ¦ do «call statement» end`,

	// Chains without parentheses test precedence and associativity.
	"operators": `local m, n = 2, 3 «chain test» «chain test» «chain test» «chain test»`,
	"chain test": `show((function(ok, v) return ok and v end)(pcall(function() return «chain» end))) ¦ ` +
		`show((pcall(function() local n = 5 if «chain» then show(n) end n = «chain» show(n) end)))`,
	"chain":  `«term» «binary» «term» ¦ «term» «binary» «term» «binary» «term» ¦ «term» ¦ («chain») «binary» «chain» ¦ «term» «binary» «chain»`,
	"term":   `m ¦ n ¦ 1 ¦ 2 ¦ 4 ¦ "2" ¦ m ^ 2 ¦ - 2 ^ 2 ¦ 2 ^ - 1 ^ 2 ¦ #"abc" ¦ not m ¦ nil ¦ - «term»`,
	"binary": `+ ¦ + ¦ - ¦ * ¦ * ¦ and ¦ or ¦ and ¦ or ¦ == ¦ «comparison» ¦ .. 1 .. "" ==`,

	"tokens": `local t = {«token»«space»,«space»«token»«field separator»}«space»show(t[1],«space»t[2])«space»«ending»`,
	"token": `"«string part»«string part»" ¦ '«string part»«string part»' ¦ [[«long part»«long part»]] ¦ [==[«long part»]]«long part»]=]]==] ¦ ` +
		`0x1F ¦ 0Xa ¦ 3. ¦ .5 ¦ 5.e1 ¦ 1E+2 ¦ 2e-1 ¦ 007 ¦ 0.e0 ¦ 00.5 ¦ 0x7fffffffffff ¦ 1 .. 2 ¦ - -1 ¦ #[[ab]] ¦ type[[]] ¦ type{} ¦ type'' ¦ ("x"):rep"2"`,
	"string part":     `a ¦  ¦ \a\b\f\n\r\t\v ¦ \\ ¦ \" ¦ \' ¦ \0 ¦ \65 ¦ \0651 ¦ \255 ¦ \q ¦ \[ ¦ é ¦ --[= ¦ «page break» ¦ ]] ¦ \x41 ¦ \z ¦ \«newline»`,
	"long part":       `a ¦  ¦ «newline» ¦ \n ¦ " ¦ --[= ¦ «page break» ¦ ]a ¦ ]=a ¦ é`,
	"page break":      "\f ¦ \v",
	"newline":         "\n ¦ \r\n ¦ \r ¦ \n\r",
	"space":           "  ¦ \t ¦ \f ¦ \v ¦ «newline» ¦ --«newline» ¦ --[[ «long part» ]] ¦ --[=[]]]=] ¦ --[«newline» ¦ --[= a«newline» ¦ ---[[«newline»",
	"field separator": ` ¦ , ¦ ;`,
	"ending":          ` ¦ ; ¦ -- end ¦ return ¦ return; ¦ do return end ¦ error("line") ¦ do local function f()«space»(show)(1) end f() end`,

	"patterns": `local s, p = "«text»«text»", "«anchor»«pattern»«end»" show(pcall(string.find, s, p, «index»)) show(pcall(string.match, s, p)) ` +
		`show(s:find(p, «index», true)) show(pcall(string.gsub, s, p, «replacement», «limit»)) ` +
		`show(pcall(function() for u, v in s:gmatch(p) do show(u, v) end end)) ` +
		`show(s:sub(«index»), s:sub(«index», «index»), s:upper(), s:lower(), s:reverse(), s:rep(«index»), s:byte(«index», «index»))`,
	"text":   `a ¦ b ¦ aa ¦  ¦ Ab ¦ 12 ¦ (a) ¦ x y ¦ -] ¦ ^$ ¦ \t\200 ¦ a\0 ¦ %. ¦ «text»«text» ¦ «text»«text»«text»`,
	"anchor": ` ¦  ¦  ¦ ^`,
	"end":    ` ¦  ¦  ¦  ¦ $`,
	"pattern": `«class» ¦ «class»«quantifier» ¦ «class»«quantifier» ¦ () ¦ %b() ¦ %baa ¦ %f[«set»] ¦ («pattern»)%1 ¦ «malformed» ¦ («pattern») ¦ ` +
		`(«pattern»)(«pattern») ¦ «pattern»«pattern» ¦ «pattern»«pattern»`,
	"malformed":   `( ¦ ) ¦ % ¦ [ ¦ [^ ¦ %2 ¦ %f ¦ %b ¦ * ¦ ^ ¦ $ ¦ ]`,
	"quantifier":  `* ¦ + ¦ - ¦ ?`,
	"class":       `a ¦ b ¦ . ¦ . ¦ «escape» ¦ «escape» ¦ [«set»] ¦ [^«set»]`,
	"escape":      `%a ¦ %A ¦ %c ¦ %d ¦ %D ¦ %l ¦ %p ¦ %s ¦ %S ¦ %u ¦ %w ¦ %W ¦ %x ¦ %z ¦ %. ¦ %% ¦ %] ¦ %(`,
	"set":         `a ¦ a-c ¦ «escape» ¦ - ¦ ] ¦ ^ ¦ 0-9 ¦ «set»«set»`,
	"index":       `1 ¦ 1 ¦ 0 ¦ 2 ¦ 3 ¦ -1 ¦ -3 ¦ 9 ¦ -20 ¦ "2"`,
	"limit":       `nil ¦ nil ¦ 0 ¦ 1 ¦ 2`,
	"replacement": `"" ¦ "<%0>" ¦ "%1%1" ¦ "%2" ¦ "%%%a" ¦ 7 ¦ {a = 1, b = false, [1] = "one", aa = true} ¦ function(u, v) return v end ¦ string.len`,

	"formats": `show(("«directive»«integer verb»|%%"):format(«count»)) show(("«directive»«float verb»"):format(«any number»)) ` +
		`show(("%«left»«width»«precision»s %«left»«width»c %q"):format("é«digit»abc", 65, "«text»\n\r\"\\"))`,
	"directive":    `%«flag»«flag»«width»«precision»`,
	"flag":         ` ¦  ¦ - ¦ + ¦   ¦ # ¦ 0`,
	"left":         ` ¦ -`,
	"width":        ` ¦ 1 ¦ 6 ¦ 24`,
	"precision":    ` ¦  ¦ . ¦ .0 ¦ .2 ¦ .5 ¦ .17`,
	"integer verb": `d ¦ i ¦ o ¦ u ¦ x ¦ X`,
	"float verb":   `e ¦ E ¦ f ¦ g ¦ G`,
	"count":        `0 ¦ 1 ¦ 255 ¦ 3.9 ¦ "12" ¦ 2^40`,
	"any number": `0 ¦ 1 ¦ -7 ¦ 0.5 ¦ 2.5 ¦ -0.1 ¦ (1/3) ¦ 1000 ¦ 100000 ¦ 123456789 ¦ 1e14 ¦ 1e15 ¦ 99999999999999.9 ¦ 1e-5 ¦ 0.0001 ¦ ` +
		`1e100 ¦ 0x1F ¦ 0010 ¦ .5e1 ¦ 1e999 ¦ 2147483647 ¦ (2^53) ¦ (1103515245 * 987654321)`,

	"numbers": `local u, v = «any number», «any number» show(u + v, u - v, u * v, u / v, u % v, -u % v, u .. "", u < v, u ^ 2, 2 ^ «index») ` +
		`show(math.floor(u), math.ceil(u), math.abs(u), math.sqrt(u), math.fmod(u, v), math.max(u, v, 2), math.min(u, v), math.modf(u)) ` +
		`show(math.floor(math.log10(u)), math.deg(u), math.rad(u), math.ldexp(u, «index»), math.frexp(u)) ` +
		`local s = "«numeral»«numeral»" show(tonumber(s), pcall(function() return s + 1, 2 * s, -s, s % 3, s / s, s - 1 end)) ` +
		`show(tonumber("«digits»", «base»))`,
	"numeral": ` ¦  ¦ 1 ¦ 010 ¦ 0x ¦ 0x1f ¦ - ¦ + ¦ . ¦ .5 ¦ e2 ¦ E-1 ¦   ¦ \n ¦ _0 ¦ 0b1 ¦ 0o7 ¦ p1`,
	"digits":  `10 ¦ ff ¦ 0xFF ¦ Z ¦  7  ¦ 8 ¦  ¦ 1.5`,
	"base":    `2 ¦ 8 ¦ 10 ¦ 16 ¦ 36`,

	"tables": `local t = {«items»} «change» «change» «change» «change» «change» «change» ` +
		`show(#t, table.maxn(t), table.getn(t), table.concat(t, ","), unpack(t)) show(pcall(table.concat, t, "", «index», «index»)) ` +
		`show(unpack(t, «index», «index»)) show(select(«digit», 0, 0, unpack(t))) show(select(-1, 0, unpack(t))) ` +
		`local set, sum = {}, 0 for i, v in ipairs(t) do set["k" .. v] = i set[-i] = v end ` +
		`for k, v in pairs(set) do sum = sum + v set[k] = nil end show(sum, next(set))`,
	"items": `«digit» ¦ 17, 4 ¦ 25, 9, 12 ¦ «items», «items» ¦ «items», «items», «items»`,
	"change": `table.insert(t, «digit») ¦ table.insert(t, math.min(«digit», #t + 1), 40) ¦ show(table.remove(t)) ¦ show(table.remove(t, «index»)) ¦ ` +
		`t[#t] = nil ¦ t[#t + 1] = 8 ¦ table.sort(t) ¦ table.sort(t, function(u, v) return u % 4 > v % 4 end) ¦ rawset(t, #t + 1, 5)`,

	// Errors and metamethods, with every kind of value in every kind of variable.
	"errors": `local m = {} for _, e in ipairs{«event», «event», «event», «event»} do m[e] = function(u, v) show(e, u) return 1 end end ` +
		`local up, t, o = «operand», {k = «operand»}, setmetatable({}, m) g = «operand» ` +
		`show(pcall(function() local l = «operand» «operation» end)) show(pcall(function(l) «operation» end, o))`,
	"event": `"__add" ¦ "__sub" ¦ "__mul" ¦ "__div" ¦ "__mod" ¦ "__pow" ¦ "__unm" ¦ "__concat" ¦ "__len" ¦ "__eq" ¦ "__lt" ¦ "__le" ¦ ` +
		`"__index" ¦ "__newindex" ¦ "__call"`,
	"operand":  `nil ¦ true ¦ 2 ¦ "3" ¦ "s" ¦ {} ¦ type ¦ setmetatable({}, m) ¦ setmetatable({}, m)`,
	"name":     `l ¦ up ¦ g ¦ t.k ¦ o`,
	"operator": `+ ¦ - ¦ * ¦ / ¦ % ¦ ^ ¦ .. ¦ «comparison»`,
	"operation": `return «name» «operator» «name» ¦ return «name» «operator» «name» ¦ return «name» .. "-" .. «name» ¦ return -«name» ¦ return #«name» ¦ ` +
		`return «name».f ¦ «name».f = 1 ¦ t[«name»] = 1 ¦ «name»(1) ¦ «name»:f() ¦ for i = 1, «name» do end ¦ ("x"):rep(«name») ¦ ` +
		`«function»(«name») ¦ «function»(«name», «name») ¦ «function»()`,
	"function": `math.floor ¦ math.max ¦ string.sub ¦ string.char ¦ string.format ¦ table.insert ¦ table.concat ¦ table.remove ¦ table.sort ¦ ` +
		`ipairs ¦ pairs ¦ rawget ¦ rawequal ¦ select ¦ tonumber ¦ tostring ¦ unpack ¦ assert ¦ error ¦ setmetatable`,
}
