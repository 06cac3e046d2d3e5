//go:build !amd64 || purego

package network

const vectorised = false

var forwardVector = forward
