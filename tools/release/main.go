// Command build makes the static binaries of a release, and their checksums.
//
//	go run ./tools/release [-out dist] [-version v1.2.3] [OS/ARCH ...]
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	module = "github.com/damiera/damiera"
	// profile guides the optimiser. As cmd/damiera/default.pgo it would have every developer's build compile all packages again.
	profile = "tools/release/server.pgo"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

func main() {
	out := flag.String("out", "dist", "the folder to fill")
	version := flag.String("version", "", "what damiera version prints; by default, Git's tag or commit")
	flag.Parse()
	if flag.NArg() > 0 {
		platforms = flag.Args()
	}
	if err := buildAll(*out, *version); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func buildAll(out, version string) error {
	var sums []byte
	for _, platform := range platforms {
		path, err := build(out, version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		binary, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(binary), filepath.Base(path))
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

func build(out, version, platform string) (path string, err error) {
	system, architecture, ok := strings.Cut(platform, "/")
	if !ok {
		return "", errors.New("a platform is written like linux/amd64")
	}
	path = filepath.Join(out, "damiera-"+system+"-"+architecture)
	if system == "windows" {
		path += ".exe"
	}
	linking := "-s -w -X " + module + "/internal/platform/release.stamp=" + version
	command := exec.Command("go", "build", "-trimpath", "-pgo", profile, "-ldflags", linking, "-o", path, module+"/cmd/damiera")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	command.Stderr = os.Stderr
	return path, command.Run()
}
