// Package notifypages is what brings a player back: the site as an installed app, and the choice of notifications.
package notifypages

import (
	"github.com/damiera/damiera/internal/notify/notifications"
	"github.com/damiera/damiera/internal/web/ui"
)

// Area is this package's part of the site.
var Area = ui.Area{Routes: routes}

func routes(r ui.Router) {
	r.ForStrangers().Get("/manifest.webmanifest", showManifest)
	r.ForStrangers().Get("/service-worker.js", showWorker)
	r.ForStrangers().Get(offlinePath, showOffline)
	r.ForStrangers().Get("/icon-192.png", (&icon{side: smallIcon}).show)
	r.ForStrangers().Get("/icon-512.png", (&icon{side: largeIcon}).show)

	const settings = notifications.SettingsPath
	r.Get(settings, ui.SignedIn(showSettings))
	r.Post(settings, ui.SignedIn(choose))
	r.Post(settings+"/devices", ui.SignedIn(subscribe))
	r.Post(settings+"/devices/:id/test", ui.SignedIn(sendTest))
	r.Post(settings+"/devices/:id/delete", ui.SignedIn(unsubscribe))

	r.Get(notifications.UnsubscribePath, showStopMail)
	r.FromAnywhere().Post(notifications.UnsubscribePath, stopMail)
}
