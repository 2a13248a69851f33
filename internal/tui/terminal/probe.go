package terminal

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tilery/internal/tui/graphics"
)

// graphicsVariable is the environment variable that overrides detection.
const graphicsVariable = "TILERY_GRAPHICS"

// autoProtocol selects the protocol from the terminal's replies.
const autoProtocol graphics.Protocol = "auto"

// probeTimeout is how long start-up waits for the terminal's replies. If they come later, the
// first frames are drawn as text.
const probeTimeout = 250 * time.Millisecond

// The probe has two rounds. Each ends with a request for the device attributes, which every
// terminal answers, in order. Only a terminal with graphics gets the second round, because
// simpler ones misread those queries.
const (
	deviceAttributesQuery = "\x1b[c"
	// kittyQuery erases itself on a terminal that prints it.
	kittyQuery      = saveCursor + "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\" + restoreCursor + "\x1b[J"
	kittyReply      = "\x1b_Gi=31;OK\x1b\\"
	cellSizeQuery   = "\x1b[16t"
	pixelMouseQuery = "\x1b[?1016$p"
	colorCountQuery = "\x1b[?1;1;0S"

	saveCursor    = "\x1b7"
	restoreCursor = "\x1b8"
)

// The limits of what a terminal's replies are believed to say.
const (
	maxCellPixelSide   = 256
	minSixelColorCount = 2
	maxSixelColorCount = 256
)

// reportPattern matches the replies to the probe, and mouse reports.
var reportPattern = regexp.MustCompile(`\x1b_G[^\x1b]*\x1b\\|\x1b\[(?:\?[\d;]*(?:[cS]|\$y)|6;\d+;\d+t|<\d+;-?\d+;-?\d+[Mm])`)

// partialReportPattern matches the start of a report at the end of the input. It does not match
// a lone ESC, which is usually the Esc key.
var partialReportPattern = regexp.MustCompile(`\x1b(?:_(?:G[^\x1b]{0,200}\x1b?)?|\[[<?\d;$-]{0,200})$`)

// selectProtocol returns the protocol that the environment, read by getenv, asks for.
func selectProtocol(getenv func(string) string) (graphics.Protocol, error) {
	switch protocol := graphics.Protocol(getenv(graphicsVariable)); protocol {
	case graphics.Text, graphics.Kitty, graphics.Sixel:
		return protocol, nil
	case "", autoProtocol:
	default:
		return "", fmt.Errorf("%s is %q; expected auto, kitty, sixel or text", graphicsVariable, protocol)
	}
	// Multiplexers do not pass images on reliably, and take the kitty query for a window title.
	family, _, _ := strings.Cut(strings.ReplaceAll(getenv("TERM"), ".", "-"), "-")
	isTextOnly := slices.Contains([]string{"screen", "tmux", "linux", "dumb"}, family)
	for _, variable := range []string{"TMUX", "STY", "ZELLIJ", "NO_COLOR", "TILERY_ASCII"} {
		isTextOnly = isTextOnly || getenv(variable) != ""
	}
	if isTextOnly {
		return graphics.Text, nil
	}
	return autoProtocol, nil
}

// probe holds what the terminal has said about itself.
type probe struct {
	requested   graphics.Protocol
	roundsEnded int
	isComplete  bool

	hasKitty, hasSixel bool
	hasPixelMouse      bool
	cellPixels         image.Point // zero if unknown
	sixelColorCount    int
}

func newProbe(requested graphics.Protocol) probe {
	return probe{requested: requested, sixelColorCount: maxSixelColorCount}
}

// getFirstQuery returns the queries of the first round.
func (p *probe) getFirstQuery() string {
	if p.requested == graphics.Sixel {
		return deviceAttributesQuery
	}
	return kittyQuery + deviceAttributesQuery
}

// getProtocol returns the requested protocol, or else the best one that the terminal has.
func (p *probe) getProtocol() graphics.Protocol {
	switch {
	case p.requested != autoProtocol:
		return p.requested
	case p.hasKitty:
		return graphics.Kitty
	case p.hasSixel:
		return graphics.Sixel
	}
	return graphics.Text
}

// handleReply records reply, which matches reportPattern, and returns the queries to send next.
func (p *probe) handleReply(reply string) (query string) {
	numbers := parseNumbers(reply)
	switch reply[len(reply)-1] {
	case '\\':
		p.hasKitty = p.hasKitty || reply == kittyReply
	case 't':
		p.cellPixels = checkCellPixels(image.Pt(numbers[2], numbers[1]))
	case 'y':
		isSettable := len(numbers) == 2 && (numbers[1] == 1 || numbers[1] == 2)
		p.hasPixelMouse = p.hasPixelMouse || isSettable && numbers[0] == 1016
	case 'S':
		if len(numbers) == 3 && numbers[0] == 1 && numbers[1] == 0 {
			p.sixelColorCount = min(max(numbers[2], minSixelColorCount), maxSixelColorCount)
		}
	case 'c':
		return p.endRound(numbers)
	}
	return ""
}

// endRound handles the device attributes: a conformance level followed by a list of features.
func (p *probe) endRound(attributes []int) (query string) {
	const sixelFeature = 4
	p.roundsEnded++
	if p.roundsEnded == 1 {
		p.hasSixel = len(attributes) > 0 && slices.Contains(attributes[1:], sixelFeature)
	}
	protocol := p.getProtocol()
	switch {
	case p.roundsEnded > 1 || protocol == graphics.Text:
		p.isComplete = true
		return ""
	case protocol == graphics.Sixel:
		query = colorCountQuery
	}
	return query + cellSizeQuery + pixelMouseQuery + deviceAttributesQuery
}

// checkCellPixels returns size if it is plausible for a character cell, and otherwise zero.
func checkCellPixels(size image.Point) image.Point {
	if !size.In(image.Rect(1, 1, maxCellPixelSide+1, maxCellPixelSide+1)) {
		return image.Point{}
	}
	return size
}

// parseNumbers returns the decimal integers in report.
func parseNumbers(report string) (numbers []int) {
	for field := range strings.FieldsFuncSeq(report, func(r rune) bool { return r != '-' && (r < '0' || r > '9') }) {
		number, _ := strconv.ParseInt(field, 10, 32) // saturates
		numbers = append(numbers, int(number))
	}
	return numbers
}
