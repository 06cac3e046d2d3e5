// Package eventpages is the pages of tournaments as spectators and entrants see them.
package eventpages

import (
	"html/template"
	"math"

	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"boardLabel":         boardLabel,
	"boardName":          boardName,
	"captainedTeams":     captainedTeams,
	"cellScore":          cellScore,
	"currentEvents":      currentEvents,
	"drawsText":          drawsText,
	"encounterScore":     encounterScore,
	"encounterTitle":     encounterTitle,
	"entrantCount":       entrantCount,
	"entrantHeading":     entrantHeading,
	"estimateText":       EstimateText,
	"fixtureOf":          fixtureOf,
	"foldText":           foldText,
	"formatName":         formatName,
	"formatOptions":      formatOptions,
	"groupLetter":        letters,
	"linkedParts":        linkedParts,
	"logDetails":         logDetails,
	"magnitude":          math.Abs,
	"optionFacts":        optionFacts,
	"pairingPlace":       pairingPlace,
	"pairingScore":       pairingScore,
	"reasonText":         reasonText,
	"resultText":         ResultText,
	"roundName":          roundName,
	"scoreWithDraws":     scoreWithDraws,
	"searchedClub":       searchedClub,
	"seatClock":          seatClock,
	"squadNames":         squadNames,
	"standingLines":      standingLines,
	"pairingExplanation": pairingExplanation,
	"teamLines":          teamLines,
	"tieBreakList":       tieBreakList,
	"withSearch":         withSearch,
}}

func routes(r ui.Router) {
	const event = "/tournaments/:id"
	r.Get("/tournaments", listEvents)
	r.Invitable().GetCommon(event, showEvent)
	r.GetCommon(event+"/projector", showProjector)
	r.GetCommon(event+"/bracket", InEvent("bracket", eventBracket))
	r.GetCommon(event+"/standings", InEvent("standings", eventStandings))
	r.GetCommon(event+"/crosstable", InEvent("crosstable", eventCrosstable))
	r.GetCommon(event+"/rounds", InEvent("rounds", eventRound))
	r.GetCommon(event+"/rounds/:stage/:number", InEvent("rounds", eventRound))
	r.GetCommon(event+"/boards", InEvent("boards", eventBoards))
	r.GetCommon(event+"/entrants", InEvent("entrants", eventEntrants))
	r.Get(event+"/entrants/:handle", ShowEntrantCard)
	r.GetCommon(event+"/log", InEvent("log", eventLog))

	r.GetCommon(event+"/encounters/:encounter", InEvent("rounds", eventEncounter))
	r.GetCommon(event+"/board-tables", InEvent("board-tables", eventBoardTables))
	r.Get(event+"/teams/:handle", showLineUp)
	r.Post(event+"/teams/:handle/line-up", ui.SignedIn(InEvent("entrants", giveLineUp)))

	r.Invitable().Post(event+"/enter", ui.SignedIn(enterEvent))
	r.Post(event+"/leave", entrantAct("event.done.left", leaveEvent))
	r.Post(event+"/check-in", entrantAct("event.done.checked_in", checkIn))
	r.Post(event+"/rest", entrantAct("event.done.resting", setResting(true)))
	r.Post(event+"/return", entrantAct("event.done.returned", setResting(false)))
	r.Get(event+"/entrants/:handle/byes", showSwissByes)
	r.Post(event+"/entrants/:handle/byes", ui.SignedIn(setSwissByes))

	r.Post("/matches/:id/propose-time", fixtureAct("event.done.proposed", proposeTime))
	r.Post("/matches/:id/accept-time", fixtureAct("event.done.agreed", acceptTime))
}
