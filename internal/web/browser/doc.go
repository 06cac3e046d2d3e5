// Package browser holds the tests that play on the pages in a real browser.
package browser
