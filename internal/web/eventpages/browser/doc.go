// Package browser runs whole tournaments through their pages in a real browser.
package browser
