package main

import (
	"cmp"
	"image"
	"io"
	"slices"
	"strings"
	"time"

	"tilery/game"
	"tilery/internal/tui"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/render/raster"
)

const (
	// A longer replay is sampled, to stay within these limits. Animations have the same limits again.
	maxGIFFrames      = 2000
	maxGIFTotalPixels = 400_000_000

	gifMoveDuration     = 150 * time.Millisecond
	gifEndpointDuration = 1500 * time.Millisecond // of the first and the last position
	gifWordDuration     = 200 * time.Millisecond  // for each word of a card
	minGIFFrameDuration = 20 * time.Millisecond
)

func (e *imageExporter) writeGIF(job *exchange.Job, level convert.Level, output io.Writer) error {
	level.WarnAboutOtherLevels(job)
	var maxWindowSize, artCellSize tilemap.Point
	var eventCount int
	var eventDuration time.Duration
	finalGame, err := e.playMoves(func(g *game.Game, _ int) {
		measureWindow := func() {
			size := chooseGIFWindow(g).Size()
			maxWindowSize = image.Pt(max(maxWindowSize.X, size.X), max(maxWindowSize.Y, size.Y))
		}
		visitGIFEvents(g, func(duration time.Duration) {
			measureWindow()
			eventCount++
			eventDuration += duration
		}, func(game.Card) { eventCount++ })
		measureWindow()
		if artCellSize == (tilemap.Point{}) {
			artCellSize = findArtCellSize(g.Map())
		}
	})
	if err != nil {
		return err
	}
	limits := imageLimits{formatName: "GIF", defaultGlyphSide: 1024, defaultArtPixels: 1 << 22, maxSide: raster.MaxGIFSize, maxPixels: 1 << 24}
	measureFrame := func(cellSize image.Point) image.Point {
		return image.Pt(maxWindowSize.X*cellSize.X, maxWindowSize.Y*cellSize.Y)
	}
	cellSize, err := e.chooseCellSize(job, artCellSize, measureFrame, limits)
	if err != nil {
		return err
	}
	frameSize := measureFrame(cellSize)
	maxFrames := min(maxGIFFrames, maxGIFTotalPixels/(frameSize.X*frameSize.Y))
	movesPerFrame := len(e.moves)/maxFrames + 1
	if movesPerFrame > 1 {
		job.Warnf("the replay is long, so the GIF shows one move in %d", movesPerFrame)
	}

	showsEvents := len(e.moves)+eventCount < maxFrames
	if !showsEvents && eventCount > 0 {
		job.Warnf("the replay is long, so the GIF omits the frames and cards of its turns")
		eventDuration = 0
	}

	recorder := gifRecorder{cardDrawer: raster.NewCardDrawer(frameSize), maxCardPages: maxFrames, rasterizer: raster.NewRasterizer(cellSize), encoder: raster.NewGIFEncoder(output, frameSize)}
	totalDuration := 2*gifEndpointDuration + time.Duration(len(e.moves)/movesPerFrame)*gifMoveDuration
	if len(e.moves) == 0 {
		_, timing := recorder.rasterizer.DrawScene(player.NewScene(finalGame), chooseGIFWindow(finalGame))
		totalDuration = cmp.Or(timing.Loop, gifEndpointDuration)
	}
	recorder.minFrameDuration = max((totalDuration+eventDuration)/time.Duration(maxFrames), minGIFFrameDuration)
	_, err = e.playMoves(func(g *game.Game, moveCount int) {
		if showsEvents {
			visitGIFEvents(g, func(duration time.Duration) { recorder.recordPosition(g, duration) }, recorder.recordCard)
		}
		switch {
		case len(e.moves) == 0:
			recorder.recordPosition(g, totalDuration)
		case moveCount == 0 || moveCount == len(e.moves):
			recorder.recordPosition(g, gifEndpointDuration)
		case moveCount%movesPerFrame == 0 && !g.WasMoveCanceled():
			recorder.recordPosition(g, gifMoveDuration)
		}
	})
	if err != nil {
		return err
	}
	warnAboutFallbacks(job, finalGame.Map(), recorder.rasterizer)
	return recorder.encoder.Close()
}

// visitGIFEvents calls visitFrame while g shows each frame of its last turn, and visitCard for each card, in order.
func visitGIFEvents(g *game.Game, visitFrame func(duration time.Duration), visitCard func(game.Card)) {
	defer g.ShowFrame(nil)
	for _, event := range g.PresentationEvents() {
		switch event := event.(type) {
		case *game.Frame:
			if event.Duration > 0 {
				g.ShowFrame(event)
				visitFrame(max(event.Duration, minGIFFrameDuration))
			}
		case game.Card:
			visitCard(event)
		}
	}
}

// gifRecorder adds the positions of a game to a GIF, while the animations of its sprites run.
type gifRecorder struct {
	rasterizer       *raster.Rasterizer
	encoder          *raster.GIFEncoder
	cardDrawer       *raster.CardDrawer
	maxCardPages     int // that may still be added
	elapsed          time.Duration
	minFrameDuration time.Duration
	hasFailed        bool // the encoder has an error, which its Close returns
}

// recordPosition shows the present position of g for duration.
func (r *gifRecorder) recordPosition(g *game.Game, duration time.Duration) {
	for duration > 0 && !r.hasFailed {
		r.rasterizer.SetTime(r.elapsed)
		frame, timing := r.rasterizer.DrawScene(player.NewScene(g), chooseGIFWindow(g))
		frameDuration := max(timing.NextChange, r.minFrameDuration)
		if timing.NextChange == 0 || frameDuration+minGIFFrameDuration > duration {
			frameDuration = duration
		}
		r.hasFailed = r.encoder.AddFrame(frame, frameDuration) != nil
		r.elapsed += frameDuration
		duration -= frameDuration
	}
}

// recordCard shows each page of card for as long as it takes to read.
func (r *gifRecorder) recordCard(card game.Card) {
	capacity := r.cardDrawer.Capacity()
	var rows []string
	if card.Title != "" {
		rows = tui.WrapText(card.Title, capacity.X)
	}
	headingRowCount := len(rows)
	if card.Title != "" && card.Text != "" {
		rows = append(rows, "")
	}
	if card.Text != "" {
		rows = append(rows, tui.WrapText(player.RemovePageBreaks(card.Text), capacity.X)...)
	}
	for page := range slices.Chunk(rows, capacity.Y) {
		if r.hasFailed || r.maxCardPages == 0 {
			return
		}
		wordCount := len(strings.Fields(strings.Join(page, " ")))
		duration := gifEndpointDuration + time.Duration(wordCount)*gifWordDuration
		r.hasFailed = r.encoder.AddFrame(r.cardDrawer.DrawPage(page, headingRowCount), duration) != nil
		r.maxCardPages--
		headingRowCount -= len(page)
	}
}

// chooseGIFWindow returns the whole map of g or, if that is large and has a player,
// the cells around the player.
func chooseGIFWindow(g *game.Game) tilemap.Rect {
	mapSize := g.Map().Size()
	playerPosition, hasPlayer := game.FindPlayer(g.Map())
	isSmall := mapSize.X <= 64 && mapSize.Y <= 48
	if isSmall || !hasPlayer {
		return g.Map().Bounds()
	}
	size := image.Pt(min(mapSize.X, 48), min(mapSize.Y, 32))
	origin := playerPosition.Sub(size.Div(2))
	origin.X = min(max(origin.X, 0), mapSize.X-size.X)
	origin.Y = min(max(origin.Y, 0), mapSize.Y-size.Y)
	return tilemap.Rect{Min: origin, Max: origin.Add(size)}
}
