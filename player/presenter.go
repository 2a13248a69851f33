package player

import (
	"slices"
	"time"

	"tilery/game"
)

const (
	// maxGlideDuration is how long a moved tile takes to reach its cell, unless its frame is shorter.
	maxGlideDuration = 100 * time.Millisecond
	maxListedSounds  = 32
)

// SoundView is a sound whose time has come. A front end that has audio
// plays each one whose Serial is greater than that of the last one it played.
type SoundView struct {
	Serial int
	Name   string // as the rules gave it; not validated
}

// GlideView is the tiles that are on their way to the cells where the map already has them.
type GlideView struct {
	// Movements has only tiles that the player may see.
	Movements []game.Movement
	// Progress is the fraction of the way that they have covered, from 0 to less than 1.
	Progress float64
	Duration time.Duration // of the whole way
}

// presenter plays back the presentation events and the dialogue of a page's last turn.
// The turn is complete, and saved, before its playback starts.
type presenter struct {
	page *playPage
	// events are those that have not been played yet.
	events     []game.PresentationEvent
	frameTimer timer
	// cards are waiting to be read. The first is shown, from the byte cardOffset of its text.
	cards      []game.Card
	cardOffset int
	dialogue   dialogue

	movements     []game.Movement
	glideStart    time.Time
	glideDuration time.Duration
}

// presentTurn starts the playback of the game's last turn, whose dialogue starts with the
// message at firstMessageIndex. Cards of earlier turns that have not been read come first.
func (p *presenter) presentTurn(firstMessageIndex int) {
	g := p.page.game()
	p.presentDialogue(firstMessageIndex)
	p.events = g.PresentationEvents()
	if len(p.cards) > 0 {
		p.skipEvents()
	}
	p.playEvents()
}

// presentDialogue is presentTurn without the turn's events.
func (p *presenter) presentDialogue(firstMessageIndex int) {
	p.dialogue = newDialogue(p.page.game().Messages(), firstMessageIndex)
}

// playEvents plays events up to one that has to wait for a timer or for the player.
func (p *presenter) playEvents() {
	for len(p.events) > 0 && !p.frameTimer.isRunning() && len(p.cards) == 0 {
		switch event := p.events[0].(type) {
		case *game.Frame:
			p.dialogue.revealMessages(event.MessageCount)
			p.page.game().ShowFrame(event)
			if p.hasNextDialoguePage() && event.Duration > 0 {
				return
			}
			p.startGlide(event)
			if event.Duration > 0 {
				p.frameTimer.scheduleCallback(p.page.scheduler, event.Duration, p.playEvents)
			}
		case game.Card:
			p.dialogue.revealMessages(event.MessageCount)
			if p.hasNextDialoguePage() {
				return
			}
			p.cards = append(p.cards, event)
		case game.Sound:
			p.page.controller.addSound(event.Name)
		case game.CursorMove:
			p.page.moveCursorTo(event.At)
		}
		p.events = p.events[1:]
	}
	if len(p.events) == 0 && !p.frameTimer.isRunning() {
		p.showFinalPosition()
	}
}

// skipEvents ends the playback of events. It drops frames and sounds, applies
// cursor moves, and keeps the cards and the pages that have not been read.
func (p *presenter) skipEvents() {
	events := p.events
	p.events = nil
	p.movements = nil
	p.frameTimer.cancelCallback()
	p.showFinalPosition()
	for _, event := range events {
		switch event := event.(type) {
		case game.Card:
			if len(p.cards) < game.MaxCards {
				p.cards = append(p.cards, event)
			}
		case game.CursorMove:
			p.page.moveCursorTo(event.At)
		}
	}
}

// discardAll drops everything that has not been played or read.
func (p *presenter) discardAll() {
	p.events = nil
	p.skipEvents()
	p.cards = nil
	p.cardOffset = 0
	p.dialogue = dialogue{}
}

func (p *presenter) showFinalPosition() {
	p.dialogue.revealAll()
	if p.page.session != nil {
		p.page.game().ShowFrame(nil)
	}
}

// closeCard removes the card that is shown, if there is one.
func (p *presenter) closeCard() {
	if len(p.cards) > 0 {
		p.cards = p.cards[1:]
		p.cardOffset = 0
	}
}

// turnPage shows the next page of the card or of the dialogue, or else skips to the next card.
func (p *presenter) turnPage() {
	switch {
	case len(p.cards) > 0:
		_, p.cardOffset = p.layOutCard()
		if p.cardOffset == len(p.cards[0].Text) {
			p.closeCard()
		}
	case p.hasNextDialoguePage():
		_, p.dialogue.pageStart = p.layOutDialogue()
	default:
		p.skipEvents()
	}
	p.playEvents()
}

func (p *presenter) isPlayingEvents() bool { return len(p.events) > 0 || p.frameTimer.isRunning() }

// hasUnreadText reports whether a card or a further page of dialogue is waiting, now or later in the turn.
func (p *presenter) hasUnreadText() bool {
	return len(p.cards) > 0 || p.hasNextDialoguePage() || slices.ContainsFunc(p.events, isCard)
}

func isCard(event game.PresentationEvent) bool {
	_, isCard := event.(game.Card)
	return isCard
}

// isBusy reports whether the player has yet to see the end of the turn.
func (p *presenter) isBusy() bool { return p.isPlayingEvents() || p.hasUnreadText() }

func (p *presenter) hasNextDialoguePage() bool {
	page, _ := p.layOutDialogue()
	return page.HasNext
}

func (p *presenter) startGlide(frame *game.Frame) {
	if len(frame.Movements) == 0 {
		p.movements = nil
		return
	}
	p.movements = frame.Movements
	p.glideStart = p.page.scheduler.Now()
	p.glideDuration = maxGlideDuration
	if frame.Duration > 0 {
		p.glideDuration = min(frame.Duration, maxGlideDuration)
	}
}

// newGlideView returns nil if no visible tile is gliding.
func (p *presenter) newGlideView() *GlideView {
	if len(p.movements) == 0 {
		return nil
	}
	g := p.page.game()
	view := &GlideView{Progress: float64(p.page.scheduler.Now().Sub(p.glideStart)) / float64(p.glideDuration), Duration: p.glideDuration}
	if view.Progress >= 1 {
		return nil
	}
	for _, movement := range p.movements {
		layer := g.Map().Layer(movement.Layer)
		if layer != nil && g.IsVisible(layer, movement.To) && g.Visibility(movement.From) == game.InView {
			view.Movements = append(view.Movements, movement)
		}
	}
	if len(view.Movements) == 0 {
		return nil
	}
	return view
}

func (c *Controller) addSound(name string) {
	c.soundSerial++
	c.sounds = append(c.sounds[max(len(c.sounds)+1-maxListedSounds, 0):], SoundView{Serial: c.soundSerial, Name: name})
}

// SkipPresentation ends the playback of the last turn, and returns the cards that have not been
// read. It is for a front end that prints all text at once, with [Controller.TakeNewMessages].
func (c *Controller) SkipPresentation() []game.Card {
	page := c.activePage()
	if page == nil {
		return nil
	}
	page.presenter.skipEvents()
	cards := page.presenter.cards
	page.presenter.discardAll()
	return cards
}
