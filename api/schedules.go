package api

func scheduleRoutes(*server) {}
