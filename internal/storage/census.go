package storage

import "github.com/damiera/damiera/internal/platform/instant"

// Census counts what is going on, on all processes together.
type Census struct {
	Servers, PlayersOnline       int
	GamesOpen, TournamentsActive int
	JobsDue, JobsRetried         int
	OutageMS                     int64
}

// Census takes one. Its cost does not grow with the games that are over.
func (r Reader) Census(now instant.Wall) (census Census, err error) {
	err = r.orm.Raw(`SELECT
		(SELECT count(*) FROM nodes) AS servers,
		(SELECT count(DISTINCT player_id) FROM connections) AS players_online,
		(SELECT count(*) FROM games WHERE finished_at = 0) AS games_open,
		(SELECT count(*) FROM tournaments WHERE status = 'active') AS tournaments_active,
		(SELECT count(*) FROM jobs WHERE run_at <= ?) AS jobs_due,
		(SELECT count(*) FROM jobs WHERE attempts > 1) AS jobs_retried,
		(SELECT CAST(coalesce(sum(ended_at - began_at), 0) AS BIGINT) FROM outages) AS outage_ms`, now).Scan(&census).Error
	return census, err
}
