package archive

import (
	"regexp"

	"github.com/damiera/damiera/engine/pdn"
	"github.com/damiera/damiera/internal/storage"
	"github.com/damiera/damiera/internal/storage/archivedb"
)

// ownGameID tells the GameId that a Damiera writes from another program's, which may be a mere count.
var ownGameID = regexp.MustCompile(`^[0-9a-z]{18}$`)

// originOf is the same for every export of one game, though its players or its
// tournament were renamed in between. It is empty for a game from elsewhere.
func originOf(gameID string, game *pdn.Game) string {
	if !ownGameID.MatchString(gameID) {
		return ""
	}
	return digest([]byte(gameID+string(game.Result)), game)
}

// adoptFingerprints gives each exported game the fingerprint under which the archive knows it.
func adoptFingerprints(r storage.Reader, entries []entry) error {
	var rows []*archivedb.ArchiveGame
	var origins, gameIDs []string
	for _, e := range entries {
		if e.row != nil && e.row.Origin != "" {
			rows, origins, gameIDs = append(rows, e.row), append(origins, e.row.Origin), append(gameIDs, e.gameID)
		}
	}
	known, err := archivedb.FingerprintsByOrigin(r, origins)
	if err != nil {
		return err
	}
	played, err := archivedb.ArchiveGamesByID(r, gameIDs)
	if err != nil {
		return err
	}
	for _, row := range played {
		if game, err := parseRow(row); err == nil {
			known[originOf(row.ID, game)] = row.Fingerprint
		}
	}
	for _, row := range rows {
		if known[row.Origin] == "" {
			known[row.Origin] = row.Fingerprint
		}
		row.Fingerprint = known[row.Origin]
	}
	return nil
}
