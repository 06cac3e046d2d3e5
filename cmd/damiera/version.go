package main

import (
	"fmt"
	"runtime"

	"github.com/damiera/damiera/internal/platform/release"
)

type versionCommand struct{}

func (*versionCommand) Run(con *console) error {
	_, err := fmt.Fprintf(con.out, "damiera %s (%s, %s/%s)\n", release.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
