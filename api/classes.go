package api

func classRoutes(*server) {}
