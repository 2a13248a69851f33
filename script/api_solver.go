package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"tilery/game"
	"tilery/game/solve"
	"tilery/script/sandbox"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// The defaults of [SolverOptions]. They suit an editor, which waits for the script.
const (
	defaultSolverTimeout = 10 * time.Second
	defaultSolverMemory  = 512 << 20
)

const defaultSolverSteps = 1_000_000

const (
	// solverCallSteps is the cost of a call of map.solve. It ends a loop of calls that fail.
	solverCallSteps = 200
	// searchCreditSteps is added to a script's budget for each finished search, so that a generator
	// can run until the timeout. It takes less time than the smallest search.
	searchCreditSteps = 5000
)

// SolverOptions limit and observe map.solve in a [Console]. The zero value is valid.
type SolverOptions struct {
	// Timeout limits the total time of the searches of one run. The default is 10 seconds.
	Timeout time.Duration
	// Memory is the number of bytes at which a search gives up. The default is 512 MB.
	Memory int64
	// BeginSearch, if set, is called before each search, with its number in the run, from 1.
	// Once the context that it returns is done, map.solve raises an error.
	BeginSearch func(searchNumber int) context.Context
	// Open is as in [Options], for the other maps of the level.
	Open func(path string) *tilemap.Map
}

// SetSolverOptions replaces the options of map.solve.
func (c *Console) SetSolverOptions(options SolverOptions) { c.host.solver.options = options }

// consoleSolver is the state of map.solve.
type consoleSolver struct {
	options   SolverOptions
	interrupt func() error // see [Console.SetInterrupt]; may be nil

	// These are for the current run.
	getLevel    func() (game.Level, error) // each game of the level copies the map as it is then
	searchCount int
	usedTime    time.Duration
}

// beginRun must precede each run of a console. file may be nil.
func (s *consoleSolver) beginRun(file *mapfile.File) {
	*s = consoleSolver{options: s.options, interrupt: s.interrupt}
	s.getLevel = sync.OnceValues(func() (game.Level, error) {
		if file.Pack == nil {
			return game.Level{}, errors.New("the map is in no pack, so it has no ruleset")
		}
		return NewLevel(file, Options{Open: s.options.Open})
	})
}

func newSolverSection() apiSection {
	const intro = "`tilery script`, editor tools and `:lua` can call the solver. A game cannot. " +
		"[Evolving levels](evolve.md#write-a-generator-in-lua) has a complete generator."
	return apiSection{"Solver", intro, []apiEntry{{
		name: "map.solve", params: "options?: SolveOptions", returns: "result: SolveResult",
		doc: "Searches for a win of the map as it is now, under its ruleset and params. It does not change the map. " +
			"The same map and options always give the same result. " +
			"The searches do not count against the script's limits, but have a total timeout: " +
			"`--timeout` in `tilery script`, and 10 seconds in the editor. " +
			"After that, or after Ctrl+C, each call raises an error, which `pcall` can catch.",
		example: `map.set_script("trigger", 2, 2, "on_enter", "game.win()")
local result = map.solve()
print(result.outcome, #result.moves) --> solved 2`,
		isConsoleOnly: true,
		run:           runSolver,
	}}}
}

func newSolveOptionsType() apiType {
	return apiType{
		name: "SolveOptions", doc: "The argument of `map.solve`.",
		fields: []apiField{
			{"any?", "boolean", "Accept any win instead of a shortest one, as `tilery solve --any` does"},
			{"max_steps?", "integer", "Give up after trying about this many moves. The default is 1,000,000"},
			{"seed?", "integer", "The seed of the game. The default is 0"},
		},
	}
}

func newSolveResultType() apiType {
	return apiType{
		name: "SolveResult", doc: "The result of `map.solve`.",
		fields: []apiField{
			{"outcome", `"solved"|"unsolvable"|"gave_up"`, "What the search has proved"},
			{"moves", "string[]", "The solution, such as `{ \"up\", \"open:3,4\" }`. It is empty unless the map is solved"},
			{"optimal", "boolean", "Whether no solution is shorter"},
			{"states", "integer", "The number of positions that the search reached"},
			{"steps", "integer", "The number of moves that it tried"},
			{"note", "string", "Why it gave up, or what the outcome relies on. It may be empty"},
			{"problems", "string[]", "The messages of the ruleset's `rules.check`"},
		},
	}
}

// solveRequest is the argument of map.solve.
type solveRequest struct {
	acceptsAny bool
	maxSteps   int64
	seed       uint64
}

// solveResponse is the result of map.solve.
type solveResponse struct {
	solve.Result
	findings []game.Finding
}

func runSolver(h *host) int {
	if h.isPlaying {
		h.raisef("this does not work during play; use it in tilery script or in the editor")
	}
	request := h.checkSolveRequest(1)
	h.ChargeSteps(solverCallSteps)
	var response solveResponse
	var err error
	h.RunUntimed(func() { response, err = h.solver.solveMap(request) })
	if err != nil {
		h.raisef("%v", err)
	}
	h.ExtendBudget(searchCreditSteps)
	h.CreditProgress(searchCreditSteps)
	return h.pushValues(h.convertSolveResponse(response))
}

func (h *host) checkSolveRequest(index int) solveRequest {
	table, isTable := h.L.Get(index).(*lua.LTable)
	if !isTable && h.hasArgument(index) {
		h.raiseArgumentError(index, "a table")
	}
	reader := newTableReader(cmp.Or(table, &lua.LTable{}), "options", sandbox.Position{})
	readInteger := func(key string, minimum, defaultValue int64) int64 {
		const maximum = 1 << 53
		number := reader.readOptionalNumber(key)
		if number == nil {
			return defaultValue
		}
		integer := int64(*number)
		if float64(integer) != *number || integer < minimum || integer > maximum {
			reader.failf("%s must be an integer from %d to 2^53, not %v", key, minimum, *number)
		}
		return integer
	}
	reader.rejectOtherKeys("any", "max_steps", "seed")
	request := solveRequest{
		acceptsAny: reader.readBool("any"),
		maxSteps:   readInteger("max_steps", 1, defaultSolverSteps),
		seed:       uint64(readInteger("seed", 0, 0)),
	}
	h.raiseIfError(reader.Err())
	return request
}

func (h *host) convertSolveResponse(response solveResponse) lua.LValue {
	moves, problems := []any{}, []any{}
	for _, move := range response.Moves {
		moves = append(moves, move.String())
	}
	for _, finding := range response.findings {
		problems = append(problems, finding.Message)
	}
	return h.toLua(map[string]any{
		"outcome":  string(response.Outcome),
		"moves":    moves,
		"optimal":  response.Optimal,
		"states":   float64(response.States),
		"steps":    float64(response.Steps),
		"note":     response.Note,
		"problems": problems,
	})
}

// solveMap searches the current map. A search that is cut short by time is an error, so that no
// response depends on the speed of the machine.
func (s *consoleSolver) solveMap(request solveRequest) (solveResponse, error) {
	s.searchCount++
	ctx := context.Background()
	if s.options.BeginSearch != nil {
		ctx = s.options.BeginSearch(s.searchCount)
	}
	timeout := cmp.Or(s.options.Timeout, defaultSolverTimeout)
	timeoutErr := fmt.Errorf("the searches have reached their timeout of %v", timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout-s.usedTime, timeoutErr)
	defer cancel()
	if ctx.Err() != nil {
		return solveResponse{}, context.Cause(ctx)
	}
	if s.interrupt != nil {
		var poller sync.WaitGroup
		poller.Go(func() { cancelOnInterrupt(ctx, cancel, s.interrupt) })
		defer poller.Wait()
		defer cancel()
	}
	startTime := time.Now()
	response, err := s.runSearch(ctx, request)
	s.usedTime += time.Since(startTime)
	return response, cmp.Or(context.Cause(ctx), err)
}

func (s *consoleSolver) runSearch(ctx context.Context, request solveRequest) (response solveResponse, err error) {
	level, err := s.getLevel()
	if err != nil {
		return response, err
	}
	g, err := game.NewQuiet(level, request.seed)
	if err != nil {
		return response, err
	}
	response.findings, err = g.CheckLevel()
	if err != nil {
		return response, err
	}
	response.Result, err = solve.Solve(ctx, g, solve.Options{
		Workers:  1, // with more, the choice among shortest solutions would vary
		Memory:   cmp.Or(s.options.Memory, defaultSolverMemory),
		Any:      request.acceptsAny,
		MaxSteps: request.maxSteps,
	})
	return response, err
}

// cancelOnInterrupt polls interrupt until ctx is done, and calls cancel if it fails.
func cancelOnInterrupt(ctx context.Context, cancel context.CancelFunc, interrupt func() error) {
	const pollInterval = 20 * time.Millisecond
	for interrupt() == nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
	}
	cancel()
}
