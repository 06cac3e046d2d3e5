// Package swisspages holds the tests of the pages that only a Swiss has.
package swisspages
