package api

func clubRatingRoutes(*server) {}
