package api

func clubRoutes(*server) {}
