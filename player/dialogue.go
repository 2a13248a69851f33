package player

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"tilery/game"
)

const (
	// pageBreak, a form feed, ends a page of a message or of a card.
	pageBreak = "\f"
	// maxPageBytes bounds the time that it takes to lay out a page.
	maxPageBytes = 8 << 10

	// A message expires after messageLifetimeMoves or, in a game with ticks, after messageLifetimeSeconds if that is longer.
	messageLifetimeMoves   = 5
	messageLifetimeSeconds = 5
	maxRecentMessages      = 8
)

// speakerPattern matches a name of up to three words and a colon, at the start of a line.
var speakerPattern = regexp.MustCompile(`^([\p{Lu}\p{Lo}][\p{L}\p{N}.'’-]{0,23}(?: [\p{L}\p{N}.'’-]{1,24}){0,2}): +\S`)

// FindSpeaker returns the name with which line starts, as in "Guard: Halt.", or "".
func FindSpeaker(line string) string {
	if groups := speakerPattern.FindStringSubmatch(line); groups != nil {
		return groups[1]
	}
	return ""
}

// RemovePageBreaks returns text with a line break in place of each forced page break.
func RemovePageBreaks(text string) string {
	if !strings.Contains(text, pageBreak) {
		return text
	}
	var pages []string
	for page := range strings.SplitSeq(text, pageBreak) {
		if trimmed := strings.TrimSpace(page); trimmed != "" {
			pages = append(pages, trimmed)
		}
	}
	return strings.Join(pages, "\n")
}

// TextPage is one page of a card, or of the messages of a turn. Its strings are not sanitized.
type TextPage struct {
	IsCard bool
	// Title is the title of a card or, in dialogue, the speaker of a line that started on an earlier page.
	Title string
	Text  string
	// Question, if it is not nil, is shown together with the page.
	Question *game.Question
	// HasPrevious and HasNext are true if the text has a page before, or after, this one.
	HasPrevious, HasNext bool
}

// dialogue is the messages of one turn, and the player's position in them.
type dialogue struct {
	text string // the messages, each followed by a line break
	// messageEnds has the offset in text of the end of each message. The first is the game's message at firstMessageIndex.
	messageEnds       []int
	firstMessageIndex int
	// revealedEnd is the offset up to which the playback of the turn has come.
	pageStart, revealedEnd int
}

func newDialogue(messages []game.Message, firstMessageIndex int) dialogue {
	d := dialogue{firstMessageIndex: min(firstMessageIndex, len(messages))}
	var text strings.Builder
	for _, message := range messages[d.firstMessageIndex:] {
		text.WriteString(message.Text + "\n")
		d.messageEnds = append(d.messageEnds, text.Len())
	}
	d.text = text.String()
	d.pageStart = skipPageSeparators(d.text, 0)
	d.revealAll()
	return d
}

func (d *dialogue) revealAll() { d.revealedEnd = len(d.text) }

// revealMessages hides the messages after the first messageCount of the game.
func (d *dialogue) revealMessages(messageCount int) {
	d.revealedEnd = 0
	if count := min(messageCount-d.firstMessageIndex, len(d.messageEnds)); count > 0 {
		d.revealedEnd = d.messageEnds[count-1]
	}
}

// findTurnStart returns the index of the first message of the last turn of g or,
// if that turn is pending, of the first message since its last answer.
func findTurnStart(g *game.Game) int {
	messages := g.Messages()
	if question := g.Question(); question != nil {
		return len(messages) - len(question.NewMessages)
	}
	return sort.Search(len(messages), func(index int) bool { return messages[index].Turn >= len(g.Moves()) })
}

// layOutDialogue returns the page of dialogue to show, and the offset of the next one.
func (p *presenter) layOutDialogue() (page TextPage, nextStart int) {
	d := &p.dialogue
	if d.pageStart < len(d.text) {
		lineStart := strings.LastIndexByte(d.text[:d.pageStart], '\n') + 1
		if strings.Trim(d.text[lineStart:d.pageStart], pageBreak+" ") != "" && FindSpeaker(d.text[d.pageStart:]) == "" {
			page.Title = FindSpeaker(d.text[lineStart:])
		}
		page.HasPrevious = d.pageStart > skipPageSeparators(d.text, 0)
	}
	revealed := d.text[d.pageStart:max(d.revealedEnd, d.pageStart)]
	length := p.fillPage(&page, revealed)
	nextStart = skipPageSeparators(d.text, d.pageStart+length)
	hasMoreText := length < len(revealed) && (nextStart < len(d.text) || len(p.events) > 0)
	// A card covers the dialogue, so it waits until the messages before it have been read.
	precedesCard := page.Text != "" && len(p.events) > 0 && isCard(p.events[0])
	page.HasNext = hasMoreText || precedesCard
	if page.HasNext || p.isPlayingEvents() || p.page.session == nil {
		return page, nextStart
	}
	page.Question = p.page.game().Question()
	if page.Question != nil && page.Text != "" && !p.fitsOnScreen(page) {
		page.Question = nil // it gets a page of its own
		page.HasNext = true
	}
	return page, nextStart
}

// layOutCard returns the page of the first card to show, and the offset of the next one.
func (p *presenter) layOutCard() (page TextPage, nextStart int) {
	card := p.cards[0]
	page = TextPage{IsCard: true, Title: card.Title, HasPrevious: p.cardOffset > 0}
	length := p.fillPage(&page, card.Text[p.cardOffset:])
	nextStart = skipPageSeparators(card.Text, p.cardOffset+length)
	page.HasNext = nextStart < len(card.Text)
	return page, nextStart
}

func (p *presenter) fitsOnScreen(page TextPage) bool {
	fitsPage := p.page.controller.options.FitsPage
	return fitsPage == nil || fitsPage(page)
}

// fillPage sets page.Text to the start of text, up to a forced page break or as far as fits on the screen.
// It returns the number of bytes used, which is at least one character unless text starts with a page break.
func (p *presenter) fillPage(page *TextPage, text string) int {
	fitsPrefix := func(length int) bool {
		page.Text = strings.TrimRight(text[:length], " \n")
		return page.Text == "" || p.fitsOnScreen(*page)
	}
	candidate, _, _ := strings.Cut(text[:min(len(text), maxPageBytes)], pageBreak)
	if len(candidate) < maxPageBytes && fitsPrefix(len(candidate)) {
		return len(candidate)
	}
	var boundaries []int // between characters
	for offset := range candidate {
		boundaries = append(boundaries, offset)
	}
	fittingCount := sort.Search(len(boundaries), func(index int) bool { return !fitsPrefix(boundaries[index]) })
	_, firstRuneLength := utf8.DecodeRuneInString(text)
	length := max(boundaries[fittingCount-1], firstRuneLength)
	// Break after a whole line if that fills half of the page, and otherwise after a word.
	if lineEnd := strings.LastIndexByte(text[:length], '\n'); lineEnd >= length/2 {
		length = lineEnd + 1
	} else if wordEnd := strings.LastIndexAny(text[:length], " \n"); wordEnd > 0 {
		length = wordEnd + 1
	}
	page.Text = strings.TrimRight(text[:length], " \n")
	return length
}

// skipPageSeparators returns offset, advanced past any blank lines and page breaks in text.
func skipPageSeparators(text string, offset int) int {
	rest := text[offset:]
	blank := rest[:len(rest)-len(strings.TrimLeft(rest, " \n"+pageBreak))]
	if len(blank) == len(rest) || strings.HasSuffix(strings.TrimRight(blank, " "), pageBreak) {
		return offset + len(blank)
	}
	return offset + strings.LastIndexByte(blank, '\n') + 1 // keeps the indentation of the next line
}

// listRecentMessages returns the last messages before the dialogue that have not expired, oldest first.
func (p *presenter) listRecentMessages() []string {
	g := p.page.game()
	messages := g.Messages()
	if len(p.dialogue.messageEnds) > 0 {
		messages = messages[:min(p.dialogue.firstMessageIndex, len(messages))]
	}
	lifetime := messageLifetimeMoves
	if tick := g.Spec().Tick; tick != nil {
		lifetime = max(lifetime, int(tick.Rate*messageLifetimeSeconds))
	}
	var texts []string
	for _, message := range messages[max(len(messages)-maxRecentMessages, 0):] {
		if len(g.Moves())-message.Turn < lifetime && len(message.Text) <= maxPageBytes && message.Text != pageBreak {
			texts = append(texts, RemovePageBreaks(message.Text))
		}
	}
	return texts
}
