package api

func seriesRoutes(*server) {}
