package browsertest

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
)

type point struct{ X, Y float64 }

// centre waits for an element, scrolls to it if need be, and returns its middle.
func (p *Page) centre(selector string) (at point) {
	p.t.Helper()
	p.Wait(selector)
	p.Eval(`{
		const element = `+visible(selector)+`[0];
		element.scrollIntoView({block: 'nearest', inline: 'nearest'});
		const middle = () => {
			const box = element.getClientRects()[0];
			return {X: box.x + box.width / 2, Y: box.y + box.height / 2};
		};
		const covered = !element.contains(document.elementFromPoint(middle().X, middle().Y));
		if (covered) element.scrollIntoView({block: 'center'});
		middle();
	}`, &at)
	return at
}

// gesture presses at the first point, moves through the others and lets go,
// with a finger on a phone and else with the mouse.
func (p *Page) gesture(first point, rest ...point) {
	p.t.Helper()
	send := func(touchType, mouseType string, at point) {
		if !p.touch {
			p.call("Input.dispatchMouseEvent", params{"type": mouseType, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
			return
		}
		fingers := []params{{"x": at.X, "y": at.Y}}
		if touchType == "touchEnd" {
			fingers = []params{}
		}
		p.call("Input.dispatchTouchEvent", params{"type": touchType, "touchPoints": fingers})
	}
	last := first
	send("touchStart", "mousePressed", first)
	for _, last = range rest {
		send("touchMove", "mouseMoved", last)
	}
	send("touchEnd", "mouseReleased", last)
}

// Click clicks or taps the first visible element that matches.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.gesture(p.centre(selector))
}

// ClickBeside clicks or taps so many of an element's own widths to its right and heights below it.
func (p *Page) ClickBeside(selector string, right, down float64) {
	p.t.Helper()
	p.gesture(p.beside(selector, right, down))
}

// DragBy drags an element by so many of its own widths and heights.
func (p *Page) DragBy(selector string, right, down float64) {
	p.t.Helper()
	p.gesture(p.centre(selector), p.beside(selector, right/2, down/2), p.beside(selector, right, down))
}

func (p *Page) beside(selector string, right, down float64) point {
	p.t.Helper()
	var box struct{ Width, Height float64 }
	at := p.centre(selector)
	p.Eval(visible(selector)+"[0].getBoundingClientRect().toJSON()", &box)
	return point{at.X + right*box.Width, at.Y + down*box.Height}
}

// Follow clicks a link or a submit button and waits for the page that follows.
func (p *Page) Follow(selector string) {
	p.t.Helper()
	p.Wait(selector)
	p.Eval("document.left = true", nil)
	p.Click(selector)
	p.WaitUntil("!document.left")
}

// Drag drags from the middle of one element to the middle of another.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	start, end := p.centre(from), p.centre(to)
	p.gesture(start, point{(start.X + end.X) / 2, (start.Y + end.Y) / 2}, end)
}

// Fill sets the value of an input, a textarea or a select.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	p.Wait(selector)
	p.Eval(fmt.Sprintf(`{
		const field = %s[0];
		field.value = %q;
		for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, {bubbles: true}));
	}`, visible(selector), value), nil)
}

// Upload chooses a file for a file input.
func (p *Page) Upload(selector, path string) {
	p.t.Helper()
	p.Wait(selector)
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// Keys types on the keyboard; package chromedp/kb names the special keys.
func (p *Page) Keys(keys ...string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// Square is the selector of a square of the interactive board.
func Square(number any) string { return fmt.Sprintf(`.square[data-square="%v"]`, number) }

// Move waits for the board to offer a move, written in full, and clicks each of its squares.
func (p *Page) Move(move string) {
	p.t.Helper()
	squares := strings.FieldsFunc(move, func(r rune) bool { return r == '-' || r == 'x' })
	p.Click(Square(squares[0]) + ".movable")
	for _, square := range squares[1:] {
		p.Click(Square(square))
	}
}
