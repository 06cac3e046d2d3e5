package api

// routeSets is every area's routes. Of two types that share a name, the one met first
// here keeps it in the description, so a new set goes at the end.
var routeSets = []func(*server){
	ownSessionRoutes, recoveryRoutes, privacyRoutes,
	sessionRoutes, accountRoutes,
	adminSiteRoutes, adminAccountRoutes,
	exportRoutes, archiveRoutes,
	importRoutes, collectionRoutes,
	challengeRoutes,
	chatRoutes,
	computerRoutes,
	gameRoutes, matchRoutes,
	playerRoutes,
	rosterRoutes,
	swissRoutes, trfRoutes,
	swissBoardRoutes,
	tournamentReadRoutes, tournamentExportRoutes,
	boardRoutes,
	deskRoutes, deskEntryRoutes,
	enteringRoutes, tournamentDeletionRoutes,
	personRoutes,
	clubRoutes,
	seriesRoutes,
	clubRatingRoutes,
	scheduleRoutes,
	classRoutes, siteRoutes,
	rollCallRoutes,
	seatRoutes, boardReportRoutes,
	prizeRoutes, festivalRoutes,
	applicationRoutes,
	workbookRoutes,
}
