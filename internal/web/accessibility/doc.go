// Package accessibility holds the tests that run axe-core on the pages for players.
package accessibility
