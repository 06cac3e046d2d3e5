//go:build !purego

package network

import "golang.org/x/sys/cpu"

var vectorised = cpu.X86.HasAVX2

// forwardVector is forward in AVX2.
//
//go:noescape
func forwardVector(sums *[Hidden]int16, input *[Inputs][Hidden]int16, output *[Hidden]int16, c *change) int32
