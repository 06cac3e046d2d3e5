package referencepages

import (
	"net/http"

	"github.com/damiera/damiera/internal/web/ui"
)

func showPicture(v *ui.Visit) error {
	picture, err := v.App.DB.Read(v.Ctx).Picture(v.Param("picture"))
	if err != nil {
		return err
	}
	v.Response().Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	return v.Blob(http.StatusOK, "image/png", picture.Data)
}
