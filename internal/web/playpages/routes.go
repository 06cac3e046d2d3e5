// Package playpages is the pages of the lobby, challenges, matches, games and the computer.
package playpages

import (
	"html/template"

	"github.com/damiera/damiera/engine"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes, Funcs: template.FuncMap{
	"challengeText":  challengeText,
	"clockText":      clockText,
	"computerPlays":  computerPlays,
	"defaultVariant": engine.DefaultVariant.String,
	"diagram":        drawDiagram,
	"firstMoves":     firstMoves,
	"geometry":       geometryOf,
	"lengthText":     LengthText,
	"matchTerms":     matchTerms,
	"matchText":      matchText,
	"endReason":      endReason,
	"moveLimit":      moveLimit,
	"noticeText":     noticeText,
	"paceText":       paceText,
	"rulesDetails":   rulesDetails,
	"rulesForm":      newRulesForm,
	"rulesText":      rulesText,
	"stagedDetails":  stagedDetails,
	"variant":        variantNamed,
	"variantOptions": variantOptions,

	"requirementsText":  requirementsText,
	"requirementsTyped": requirementsTyped,
}}

func routes(r ui.Router) {
	r.Get("/", showHome)
	r.Get("/play", showLobby)
	r.Post("/play/first-move", playFirstMove)
	r.Get("/play/invite", showInvitationForm)
	r.Post("/play/invite", invite)
	r.Post("/play/quick", ui.SignedIn(quickPair))
	r.Get("/games", showOpenGames)
	r.Post("/notices/:id/dismiss", ui.Known(dismissNotice))

	r.Get("/challenges", ui.Known(showAgenda))
	r.Get("/challenges/new", ui.SignedIn(showChallengeForm))
	r.Post("/challenges/new", ui.SignedIn(createChallenge))
	r.Get("/challenges/:id", showChallenge)
	r.Post("/challenges/:id/accept", acceptAsAnyone)
	r.Post("/challenges/:id/decline", ui.Known(declineChallenge))
	r.Post("/challenges/:id/cancel", ui.Known(cancelChallenge))

	r.Get("/matches/:id", ShowMatch)
	r.Get("/matches/:id/board", goToBoard)
	r.Post("/matches/:id/ready", inMatch(readyForMatch))
	r.Post("/matches/:id/resign", inMatch(resignMatch))
	r.Post("/matches/:id/chat", inMatch(say))
	r.Post("/matches/:id/mute", inMatch(muteChat))
	r.Post("/matches/:id/rematch", ui.Known(rematch))

	r.Get("/games/:id", showGame)
	r.Repeatable().Post("/games/:id/move", inGame(makeMove)) // It names its ply, and the clock is running.
	r.Post("/games/:id/ready", inGame(readyForGame))
	r.Post("/games/:id/draw", inGame(offerDraw))
	r.Post("/games/:id/draw/answer", inGame(answerDraw))
	r.Post("/games/:id/takeback", inGame(offerTakeback))
	r.Post("/games/:id/takeback/answer", inGame(answerTakeback))
	r.Post("/games/:id/resign", inGame(resignGame))
	r.Post("/games/:id/claim", inGame(claimGame))
	r.Post("/games/:id/stop", aboutStopping(offerStop))
	r.Post("/games/:id/stop/answer", aboutStopping(answerStop))
	r.Get("/rules/explain", explainMove)

	r.Get("/computer", showComputer)
	r.Post("/computer", challengeComputer)
	r.Get("/computer/evaluation", showEvaluation)
	r.Get("/games/:id/analysis", showAnalysis)
	r.Post("/games/:id/analysis", ui.SignedIn(requestAnalysis))
}
