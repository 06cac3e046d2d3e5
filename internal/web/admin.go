package web

import (
	"html/template"

	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/platform/paging"
)

const adminPageSize = 30

func init() {
	addRoutes(func(r router) {
		r.get("/admin", showReports)
		r.get("/admin/reports/:id", showReportInFull)
		r.post("/admin/reports/:id/close", closeReport)
		r.get("/admin/log", showAdminLog)
		r.post("/admin/registration", setRegistration)
	})
	addFuncs(func(v *visit) template.FuncMap {
		return template.FuncMap{
			// A page that reports an outage has the menu too, so a failure only hides the count.
			"adminOpenReports": func() int {
				open, _ := v.app.Moderation.CountOpenReports(v.ctx, v.viewer)
				return open
			},
		}
	})
}

func showReports(v *visit) (err error) {
	var page struct {
		Closed  bool
		Reports paging.List[moderation.Report]
	}
	page.Closed = v.QueryParam("status") == "closed"
	if page.Reports, err = v.app.Moderation.Reports(v.ctx, v.viewer, !page.Closed, v.page(adminPageSize)); err != nil {
		return err
	}
	return v.render("admin_reports", page)
}

func showReportInFull(v *visit) error {
	report, err := v.app.Moderation.Report(v.ctx, v.viewer, v.Param("id"))
	if err != nil {
		return err
	}
	return v.render("admin_report", report)
}

func closeReport(v *visit) error {
	if err := v.app.Moderation.CloseReport(v.ctx, v.viewer, v.Param("id"), v.form.text("resolution")); err != nil {
		return v.refuse(err, showReportInFull)
	}
	return v.done("/admin", "admin.report_closed")
}

func showAdminLog(v *visit) error {
	acts, err := v.app.Moderation.Acts(v.ctx, v.viewer, "", v.page(adminPageSize))
	if err != nil {
		return err
	}
	return v.render("admin_log", acts)
}

func setRegistration(v *visit) error {
	open := v.form.checked("open")
	if err := v.app.Moderation.SetRegistration(v.ctx, v.viewer, open); err != nil {
		return v.refuse(err, showManagedAccounts)
	}
	if open {
		return v.done("/admin/players", "admin.registration_open")
	}
	return v.done("/admin/players", "admin.registration_closed")
}
