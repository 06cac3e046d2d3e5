// Package events has the plain values of tournaments: the plan that an organiser
// chooses, and the views that the API and the pages show.
//
// The work is in its sub-packages. State holds a tournament at one version,
// reading shows it and running changes it. On those three stand the jobs: plans,
// entries, rosters, desk, swissdesk, league and exports.
package events
