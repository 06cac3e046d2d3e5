// Package audit checks the accessibility of every tournament page in a real browser.
package audit
