package builtin

import (
	"context"
	"errors"
	"strings"
	"time"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/game"
	"tilery/game/evolve"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// evolvePollInterval is how often the editor reads the progress of a run.
const evolvePollInterval = 100 * time.Millisecond

func defineEvolveCommand() command.Command {
	return defineCommand("evolve [K=V]...", "E e", "Search for harder variants of the map", new(evolveCommand).startRun)
}

// evolveCommand is the state of :evolve.
type evolveCommand struct {
	// nextSeed is the default seed. It differs for each run, so that a second run finds other variants.
	nextSeed float64
}

func listEvolveFields() tilemap.Fields {
	return tilemap.Fields{
		{Name: "seed", Type: tilemap.TypeInt, Min: new(0.0), Max: new(1e15)},
		{Name: "seconds", Type: tilemap.TypeInt, Default: 60.0, Min: new(1.0), Max: new(86400.0)},
		{Name: "variants", Type: tilemap.TypeInt, Default: 0.0, Min: new(0.0), Max: new(1e9)},
	}
}

// startRun parses settings, as in "seed=7 seconds=20", and makes a run the pending operation.
func (e *evolveCommand) startRun(c *command.Context, argument string) error {
	fields := listEvolveFields()
	values := dialog.Values(fields.Defaults())
	values["seed"] = e.nextSeed
	for assignment := range strings.FieldsSeq(argument) {
		name, text, _ := strings.Cut(assignment, "=")
		value, err := fields.ResolveParam(name, text)
		if err != nil {
			return err
		}
		values[name] = value
	}
	c.Toolbox.CommitMarquee()
	doc, snapshot := c.Document(), c.Workspace.TakeSnapshot(c.Workspace.Current())
	newLevel := func(file *mapfile.File) (game.Level, error) { return snapshot.BuildLevel(file, nil) }
	level, err := newLevel(snapshot.File)
	if err != nil {
		return err
	}
	options := evolve.Options{
		Seed:          uint64(values.GetInt("seed")),
		MaxVariants:   int(values.GetInt("variants")),
		Selection:     doc.Selection(),
		LockedLayers:  listUneditableLayers(doc),
		CountProblems: evolve.NewProblemCounter(snapshot.File, newLevel, snapshot.FilesByPath),
	}
	e.nextSeed = float64(options.Seed + 1)
	preview := newEvolvePreview(doc, options.Seed)
	c.Toolbox.BeginPending(preview)
	run := startEvolveRun(level, options, time.Duration(values.GetInt("seconds"))*time.Second)
	run.pollInBackground(c, preview)
	return nil
}

func listUneditableLayers(doc *document.Document) []string {
	var names []string
	for _, layer := range doc.Map().Layers() {
		if doc.CheckEditable(layer) != nil {
			names = append(names, layer.Name())
		}
	}
	return names
}

// evolveRun is a call of [evolve.Evolve] on its own goroutine. It advances only while the
// editor polls it, so it uses no CPU during a playtest, or after the editor has closed.
type evolveRun struct {
	cancel   context.CancelFunc
	progress chan evolve.Result // unbuffered
	done     chan struct{}

	// These are set before done is closed.
	result evolve.Result
	err    error
}

func startEvolveRun(level game.Level, options evolve.Options, timeout time.Duration) *evolveRun {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	run := &evolveRun{cancel: cancel, progress: make(chan evolve.Result), done: make(chan struct{})}
	var lastReportTime time.Time
	options.Progress = func(result evolve.Result) {
		if time.Since(lastReportTime) < evolvePollInterval {
			return
		}
		select {
		case run.progress <- result:
		case <-ctx.Done():
		}
		lastReportTime = time.Now()
	}
	go func() {
		defer close(run.done)
		defer cancel()
		run.result, run.err = evolve.Evolve(ctx, level, options)
	}()
	return run
}

// pollInBackground keeps preview up to date until the run ends. It cancels the run once preview is not pending.
func (r *evolveRun) pollInBackground(c *command.Context, preview *evolvePreview) {
	result := preview.result
	c.UI.RunInBackground(func() func() {
		isDone := false
		select {
		case result = <-r.progress:
		case <-r.done:
			result, isDone = r.result, true
		case <-time.After(2 * evolvePollInterval):
		}
		return func() {
			if c.Toolbox.Pending() != preview {
				r.cancel()
				return
			}
			preview.updateResult(result, isDone)
			switch {
			case c.Document() != preview.doc || preview.isStale():
				r.cancel()
				c.Toolbox.CancelPending()
			case !isDone:
				r.pollInBackground(c, preview)
			case r.err != nil:
				c.Toolbox.CancelPending()
				c.ReportError(r.err)
			case result.Best() == nil:
				c.Toolbox.CancelPending()
				c.ReportError(errors.New(result.DescribeFailure()))
			}
		}
	})
}
