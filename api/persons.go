package api

func personRoutes(*server) {}
