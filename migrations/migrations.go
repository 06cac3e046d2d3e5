// Package migrations embeds the versioned SQL that builds the database.
//
// A file in common/ runs on both databases. Where they differ, the same version
// stands in postgres/ and in sqlite/. A released file is never edited.
package migrations

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed common postgres sqlite
var files embed.FS

// Postgres returns the migrations for PostgreSQL as one flat folder.
func Postgres() fs.FS { return merged{"postgres", "common"} }

// SQLite returns the migrations for SQLite as one flat folder.
func SQLite() fs.FS { return merged{"sqlite", "common"} }

// merged shows several embedded folders as one.
type merged []string

func (folders merged) Open(name string) (file fs.File, err error) {
	for _, folder := range folders {
		if file, err = files.Open(path.Join(folder, name)); err == nil {
			break
		}
	}
	return file, err
}

func (folders merged) ReadDir(name string) ([]fs.DirEntry, error) {
	var all []fs.DirEntry
	for _, folder := range folders {
		entries, err := files.ReadDir(path.Join(folder, name))
		if err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	slices.SortFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return all, nil
}
