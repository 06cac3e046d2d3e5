// Command deadcode lists the exported names under internal/ that nothing uses.
//
//	go run ./tools/deadcode
//
// The linter's own check takes every exported name for used, and so does a call
// graph for the methods of any type that reaches a template or the ORM. This one
// goes by name: a declaration is dead if no other place in the module spells it.
// Tests do not keep the product's code alive, but do keep the test kit's.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

var excused = []string{
	// Libraries call these through their interfaces.
	"Auth", "AuthMechanisms", "Describe", "GetStatus", "MarshalJSON", "Rcpt", "TableName",
	// Other packages' tests and benchmarks look into storage and the hub through these.
	"CountQueries", "Kinds", "Outages",
}

var templateName = regexp.MustCompile(`\.([A-Z]\w*)`)

func main() {
	dead, err := find(os.DirFS("."))
	if err != nil {
		dead = []string{err.Error()}
	}
	for _, line := range dead {
		fmt.Fprintln(os.Stderr, line)
	}
	if len(dead) > 0 {
		os.Exit(1)
	}
}

// census is what a module declares under internal/, and which names it spells.
type census struct {
	positions          *token.FileSet
	declared           []*ast.Ident
	inProduct, inTests map[string]bool
}

func find(module fs.FS) (dead []string, err error) {
	c := census{positions: token.NewFileSet(), inProduct: map[string]bool{}, inTests: map[string]bool{}}
	err = fs.WalkDir(module, ".", func(file string, entry fs.DirEntry, err error) error {
		switch extension := path.Ext(file); {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()):
			return fs.SkipDir
		case extension != ".go" && extension != ".html":
			return nil
		}
		content, err := fs.ReadFile(module, file)
		if err != nil {
			return err
		}
		return c.read(file, content)
	})
	for _, name := range c.declared {
		at := c.positions.Position(name.Pos())
		usedByTests := c.inTests[name.Name] && strings.HasPrefix(at.Filename, "internal/testkit/")
		if !c.inProduct[name.Name] && !usedByTests && !slices.Contains(excused, name.Name) {
			dead = append(dead, fmt.Sprintf("%s: %s is unused", at, name.Name))
		}
	}
	return dead, err
}

func (c *census) read(file string, content []byte) error {
	if path.Ext(file) == ".html" {
		for _, match := range templateName.FindAllSubmatch(content, -1) {
			c.inProduct[string(match[1])] = true
		}
		return nil
	}
	source, err := parser.ParseFile(c.positions, file, content, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	declared, spelt := declarations(source), c.inProduct
	if strings.HasSuffix(file, "_test.go") {
		spelt = c.inTests
	} else if strings.HasPrefix(file, "internal/") {
		c.declared = append(c.declared, declared...)
	}
	ast.Inspect(source, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name.IsExported() && !slices.Contains(declared, name) {
			spelt[name.Name] = true
		}
		return true
	})
	return nil
}

// declarations are a file's exported functions, methods, types, constants and variables.
func declarations(source *ast.File) (names []*ast.Ident) {
	for _, declaration := range source.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			names = append(names, d.Name)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, s.Name)
				case *ast.ValueSpec:
					names = append(names, s.Names...)
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name *ast.Ident) bool { return !name.IsExported() })
}
