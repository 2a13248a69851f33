package player

import (
	"time"

	"tilery/game"
	"tilery/internal/keys"
)

func newTickCommand(page *playPage) Command {
	isTicking := page.tickTimer.isRunning()
	command := Command{
		Name:  CommandToggleTicks,
		Keys:  []string{keys.NormalizeName(page.game().Spec().Tick.Key)},
		Label: "run",
		Help:  "Run or pause",
		Run:   func() { setTicking(page, !isTicking) },
	}
	if isTicking {
		command.Label = "pause"
	}
	return command
}

// setTicking starts or stops the timer that plays the ruleset's tick action.
func setTicking(page *playPage, isTicking bool) {
	page.tickTimer.cancelCallback()
	if isTicking && !page.session.isOver() {
		scheduleTick(page, computeTickInterval(page.game().Spec()))
	}
}

func computeTickInterval(spec *game.Spec) time.Duration {
	return time.Duration(float64(time.Second) / spec.Tick.Rate)
}

// scheduleTick schedules a tick after delay, and further ticks at the ruleset's
// rate. After a slow turn the next tick follows at once, but missed ticks are dropped.
func scheduleTick(page *playPage, delay time.Duration) {
	dueTime := page.scheduler.Now().Add(delay)
	page.tickTimer.scheduleCallback(page.scheduler, delay, func() {
		nextDueTime := dueTime.Add(computeTickInterval(page.game().Spec()))
		scheduleTick(page, max(nextDueTime.Sub(page.scheduler.Now()), 0))
		if !page.isSuspended() {
			playTick(page)
		}
	})
}

// playTick plays the tick action. Unlike input, it preserves the notice, the cursor and a walk.
func playTick(page *playPage) {
	g, cursor := page.game(), page.cursor
	err := page.session.playMove(game.Move{Action: g.Spec().Tick.Action})
	page.syncWithGame(err)
	if page.session.isOver() {
		page.notice = Notice{}
	}
	_, hasPlayer := page.playerPosition()
	if hasPlayer && g.Spec().MainAction() != nil && g.Map().Contains(cursor) {
		page.cursor = cursor
	}
	page.presentResult(err, findTurnStart(g))
}
