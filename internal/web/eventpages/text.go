package eventpages

import (
	"regexp"
	"strings"
)

var (
	webAddress = regexp.MustCompile(`(?i)\b(https?://|www\.)[\pL\d][^\s\pZ<>"«»“”]*`)
	// textLead ends at the first gap after 240 characters, if more than a line or two follow.
	textLead = regexp.MustCompile(`(?s)^(.{240}\S*)\s+(.{120,})$`)
)

// A textPart is a run of what someone typed. The template escapes both fields.
type textPart struct{ Text, Link string }

// linkedParts cuts a text around its web addresses.
func linkedParts(text string) []textPart {
	var parts []textPart
	done := 0
	for _, at := range webAddress.FindAllStringIndex(text, -1) {
		address := withoutPunctuation(text[at[0]:at[1]])
		link := textPart{Text: address, Link: address}
		if strings.HasPrefix(strings.ToLower(address), "www.") {
			link.Link = "https://" + address
		}
		parts = append(parts, textPart{Text: text[done:at[0]]}, link)
		done = at[0] + len(address)
	}
	return append(parts, textPart{Text: text[done:]})
}

// withoutPunctuation leaves to the sentence what ends it, and the brackets that it opened.
func withoutPunctuation(address string) string {
	for unopened := strings.Count(address, ")") - strings.Count(address, "("); ; unopened-- {
		address = strings.TrimRight(address, ".,;:!?'’…]")
		if unopened <= 0 || !strings.HasSuffix(address, ")") {
			return address
		}
		address = address[:len(address)-1]
	}
}

// foldedText is a text whose Rest, if it is long, unfolds when asked for.
type foldedText struct{ Lead, Rest string }

func foldText(text string) foldedText {
	if found := textLead.FindStringSubmatch(text); found != nil {
		return foldedText{found[1], found[2]}
	}
	return foldedText{Lead: text}
}
