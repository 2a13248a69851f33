package yamldoc

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The items of a long list usually differ only in their words: runs of characters
// that cannot affect how YAML parses the surrounding text. An item's signature is
// its text without those words. The library parses only the first item with each
// signature, the template, and the later items are copied from it (template.go).

// template is the first item with its signature in a list.
type template struct {
	span
	// bindTemplate sets these fields.
	list       *Node
	entry      Entry
	words      []span
	valueCount int
}

// templatedItem is a list item that has the signature of an earlier one.
type templatedItem struct {
	span
	template *template
	line     int // set by the binder
}

// maxTemplatedItemLength is below YAML's limit of 1,024 characters for a key.
const maxTemplatedItemLength = 1000

// findTemplatedItems returns the candidates for templated items in text, outside grids.
// The binder confirms that each one is a list item.
func findTemplatedItems(text string, grids []span) (items []templatedItem) {
	var templates map[string]*template // of the current list, by signature
	var signature []byte
	var words []span
	for offset := 0; offset < len(text); {
		if len(grids) > 0 && offset == grids[0].start {
			offset, grids = grids[0].end, grids[1:]
			continue
		}
		item, isCandidate := scanListItem(text, offset)
		if isCandidate {
			words = appendWords(words[:0], text, item)
			signature, isCandidate = appendSignature(signature[:0], text, item, words)
		}
		switch match := templates[string(signature)]; {
		case !isCandidate || len(grids) > 0 && item.end >= grids[0].start:
			item.end = findLineEnd(text, offset)
			if !isBlankOrComment(text[offset:item.end]) {
				templates = nil
			}
		case match != nil:
			items = append(items, templatedItem{span: item, template: match})
		case templates == nil:
			templates = map[string]*template{string(signature): {span: item}}
		default:
			templates[string(signature)] = &template{span: item}
		}
		offset = item.end
	}
	return items
}

// blankOutTemplatedItems returns text with the lines of grids and items blanked out.
func blankOutTemplatedItems(text string, grids []span, items []templatedItem) string {
	spans := slices.Clone(grids)
	for _, item := range items {
		if last := len(spans) - 1; last >= len(grids) && spans[last].end == item.start {
			spans[last].end = item.end
		} else {
			spans = append(spans, item.span)
		}
	}
	slices.SortFunc(spans, compareSpans)
	outline, _ := blankOutSpans(text, spans)
	return outline
}

// scanListItem returns the lines of the block list item whose first line starts
// at offset. It fails if there is none, or if the item is too long.
func scanListItem(text string, offset int) (span, bool) {
	window := text[:min(len(text), offset+maxTemplatedItemLength)]
	indent := measureIndent(window[offset:])
	content := window[offset+indent:]
	if !strings.HasPrefix(content, "- ") && !strings.HasPrefix(content, "-\n") {
		return span{}, false
	}
	end := skipIndentedLines(window, findLineEnd(window, offset), indent)
	nextToken := skipWhitespaceAndComments(window, end)
	if strings.Contains(window[offset:nextToken], "\t") { // whether a tab is valid depends on its context
		return span{}, false
	}
	if nextToken == len(window) {
		return span{offset, end}, nextToken == len(text)
	}
	continuesBelowComment := nextToken-findLineStart(window, nextToken) > indent
	return span{offset, end}, !continuesBelowComment
}

func isWordStart(char byte) bool {
	return 'a' <= char && char <= 'z' || '0' <= char && char <= '9' || 'A' <= char && char <= 'Z' || char == '_' || char >= utf8.RuneSelf
}

// isWordTerminator reports whether char has a special meaning within a scalar of any style.
func isWordTerminator(char byte) bool {
	switch char {
	case '\n', ':', '#', ',', '?', '[', ']', '{', '}', '"', '\'', '\\':
		return true
	}
	return false
}

// appendWords appends the words of item. A word may contain spaces.
func appendWords(words []span, text string, item span) []span {
	for offset := item.start; offset < item.end; offset++ {
		if !isWordStart(text[offset]) {
			continue
		}
		word := span{offset, offset}
		for ; !isWordTerminator(text[offset]); offset++ {
			if text[offset] != ' ' {
				word.end = offset + 1
			}
		}
		words = append(words, word)
	}
	return words
}

// appendSignature appends the text of item, with a zero byte for each of words that is not a key.
// It fails if a word might be part of an anchor, a tag, an escape or a block scalar header.
func appendSignature(signature []byte, text string, item span, words []span) ([]byte, bool) {
	for offset := item.start; offset < item.end; offset++ {
		if len(words) > 0 && offset == words[0].start {
			word := words[0]
			signature = append(signature, 0)
			if isKeyWord(text, word) {
				signature = append(signature, text[word.start:word.end]...)
			}
			offset, words = word.end, words[1:]
		}
		switch text[offset] {
		case '&', '*', '!', '\\':
			return signature, false
		case '|', '>':
			if rest := text[offset+1:]; rest[0] != '\n' && !strings.HasPrefix(rest, "-\n") {
				return signature, false
			}
		}
		signature = append(signature, text[offset])
	}
	return signature, true
}

func isKeyWord(text string, word span) bool {
	next := text[word.end]
	return next == ':' || (next == '"' || next == '\'') && text[word.end+1] == ':'
}
