//go:build !amd64 || purego

package train

var add, activate, differentiate = addPlain, activatePlain, differentiatePlain
