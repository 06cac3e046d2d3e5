package pdn

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/damiera/damiera/engine"
)

// A lineBuilder gathers a line's nodes with what is said about each.
type lineBuilder struct {
	start   engine.Position
	line    Line
	remarks []string // since the last node
	// Variations written before the line's first node, and their text in case none comes.
	early     []Line
	earlyText []string
}

func (b *lineBuilder) add(node Node) {
	b.flush()
	node.Variations, b.early, b.earlyText = b.early, nil, nil
	b.line.Nodes = append(b.line.Nodes, node)
}

func (b *lineBuilder) last() *Node {
	return &b.line.Nodes[len(b.line.Nodes)-1]
}

func (b *lineBuilder) beforeLast() engine.Position {
	if n := len(b.line.Nodes); n > 1 {
		return b.line.Nodes[n-2].Position
	}
	return b.start
}

func (b *lineBuilder) branch(variation Line, text string) {
	if len(b.line.Nodes) == 0 {
		b.early, b.earlyText = append(b.early, variation), append(b.earlyText, text)
		return
	}
	b.last().Variations = append(b.last().Variations, variation)
}

func (b *lineBuilder) remark(text string) {
	b.remarks = append(b.remarks, text)
}

func (b *lineBuilder) annotate(t *item) {
	switch afterMove := len(b.line.Nodes) > 0 && !b.last().SetUp; {
	case t.kind == strengthToken && afterMove && b.last().Strength == "":
		b.last().Strength = strings.Clone(t.text)
	case t.kind == glyphToken && afterMove:
		glyph, _ := strconv.Atoi(t.text[1:])
		b.last().Glyphs = append(b.last().Glyphs, glyph)
	default:
		b.remark(t.text)
	}
}

func (b *lineBuilder) finish() Line {
	b.remarks = append(b.remarks, b.earlyText...)
	b.flush()
	return b.line
}

func (b *lineBuilder) flush() {
	if len(b.remarks) == 0 {
		return
	}
	comment := cleanComment(strings.Join(b.remarks, " "))
	b.remarks = b.remarks[:0]
	if len(b.line.Nodes) == 0 {
		b.line.Comment = comment
		return
	}
	node := b.last()
	if node.Comment = comment; !node.SetUp {
		node.takeClock()
	}
}

var (
	clockCommand = regexp.MustCompile(`\[%cl(?:oc)?k((?: ?[wWbB]?\d{1,5}:\d\d(?::\d\d)?(?:\.\d+)?){1,2}) ?\]`)
	clockReading = regexp.MustCompile(`([wWbB]?)(?:(\d+):)?(\d+):(\d\d)(?:\.\d+)?`)
	noBraces     = strings.NewReplacer("{", "(", "}", ")")
)

// takeClock moves the first clock command of a comment to Clock.
func (n *Node) takeClock() {
	if !strings.Contains(n.Comment, "[%cl") {
		return
	}
	at := clockCommand.FindStringSubmatchIndex(n.Comment)
	if at == nil {
		return
	}
	mover := n.Position.Turn().Opponent().String()[:1]
	for _, reading := range clockReading.FindAllStringSubmatch(n.Comment[at[2]:at[3]], -1) {
		if side := reading[1]; side != "" && !strings.EqualFold(side, mover) {
			continue
		}
		var left time.Duration
		for _, part := range reading[2:] {
			number, _ := strconv.Atoi(part)
			left = left*60 + time.Duration(number)*time.Second
		}
		n.Clock, n.Comment = &left, tidy(n.Comment[:at[0]]+" "+n.Comment[at[1]:])
		return
	}
}

func cleanComment(text string) string {
	return tidy(noBraces.Replace(text))
}

func joinComments(first, second string) string {
	return strings.TrimSpace(first + " " + second)
}
