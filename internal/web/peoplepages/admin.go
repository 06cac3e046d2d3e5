package peoplepages

import (
	"github.com/damiera/damiera/internal/people/moderation"
	"github.com/damiera/damiera/internal/platform/paging"
	"github.com/damiera/damiera/internal/web/ui"
)

const adminPageSize = 30

// countOpenReports is for the menu. A page that reports an outage has that too, so a failure only hides the count.
func countOpenReports(v *ui.Visit) int {
	open, _ := v.App.Moderation.CountOpenReports(v.Ctx, v.Viewer)
	return open
}

func showReports(v *ui.Visit) (err error) {
	var page struct {
		Closed  bool
		Reports paging.List[moderation.Report]
	}
	page.Closed = v.QueryParam("status") == "closed"
	if page.Reports, err = v.App.Moderation.Reports(v.Ctx, v.Viewer, !page.Closed, v.Paging(adminPageSize)); err != nil {
		return err
	}
	return v.Render("admin_reports", page)
}

func showReportInFull(v *ui.Visit) error {
	report, err := v.App.Moderation.Report(v.Ctx, v.Viewer, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Render("admin_report", report)
}

func closeReport(v *ui.Visit) error {
	if err := v.App.Moderation.CloseReport(v.Ctx, v.Viewer, v.Param("id"), v.Form.Text("resolution")); err != nil {
		return v.Refuse(err, showReportInFull)
	}
	return v.Done("/admin", "admin.report_closed")
}

func showAdminLog(v *ui.Visit) error {
	acts, err := v.App.Moderation.Acts(v.Ctx, v.Viewer, "", v.Paging(adminPageSize))
	if err != nil {
		return err
	}
	return v.Render("admin_log", acts)
}

func setRegistration(v *ui.Visit) error {
	open := v.Form.Checked("open")
	if err := v.App.Moderation.SetRegistration(v.Ctx, v.Viewer, open); err != nil {
		return v.Refuse(err, showManagedAccounts)
	}
	if open {
		return v.Done("/admin/players", "admin.registration_open")
	}
	return v.Done("/admin/players", "admin.registration_closed")
}
