// Package eventpages holds the tests and benchmarks of the tournament pages, with scripts off.
package eventpages
