package server

import (
	"github.com/labstack/echo/v4"

	"github.com/damiera/damiera/internal/app"
	"github.com/damiera/damiera/internal/web"
)

func mountPages(e *echo.Echo, a *app.App) { web.Mount(e, a) }
