package api

import (
	"net/http"

	"github.com/damiera/damiera/auth"
	"github.com/damiera/damiera/internal/people/classes"
	"github.com/damiera/damiera/internal/platform/paging"
)

type (
	classListRequest struct {
		ID    string            `path:"id"`
		Class string            `query:"class" doc:"Its name, of up to 40 characters. If it exists, those who are not in it yet are added."`
		Order classes.NameOrder `query:"order" enum:"first_name_first,surname_first,unknown" doc:"For names without a column of first names. Where it is unknown, pupils go by their usernames."`
		RosterChoices
	}
	pupilOfClub struct {
		ID       string `path:"id"`
		Username string `path:"username"`
	}
	classOfClub struct {
		ID    string `path:"id"`
		Class string `query:"class" doc:"Its name."`
	}
	loginSlips struct {
		Slips []classes.Slip `json:"slips" doc:"The passwords are shown only here. Their words are in the language of Accept-Language."`
	}
)

func forTeachers(at, id, summary string) route {
	return route{at: at, id: id, tag: "Classes", summary: summary, scope: auth.ScopeOrganise}
}

func classRoutes(s *server) {
	handle(s, forTeachers("GET /clubs/{id}/pupils", "listPupils", "List a club's pupils, by class"),
		func(c *call, in *pageOfID) (paging.List[classes.Pupil], error) {
			return pageOf[classes.Pupil](in.Request)(s.Classes.Pupils(c, c.actor, in.ID))
		})
	handleClassList(s, forTeachers("POST /clubs/{id}/pupils/preview", "previewClass", "Check the list of a class, row by row"),
		func(c *call, id string, list classes.ClassList) (classes.ClassPreview, error) {
			return s.Classes.Preview(c, c.actor, id, list)
		})
	add := forTeachers("POST /clubs/{id}/pupils", "addPupils", "Make accounts for those on a list who have none")
	add.status = http.StatusCreated
	handleClassList(s, add, func(c *call, id string, list classes.ClassList) (loginSlips, error) {
		slips, err := s.Classes.Add(c, c.actor, id, list)
		return loginSlips{slips}, err
	})
	handle(s, forTeachers("POST /clubs/{id}/pupils/passwords", "resetPupilPasswords", "Give a pupil or a class new passwords"),
		func(c *call, in *idWithBody[classes.Selection]) (loginSlips, error) {
			slips, err := s.Classes.ResetPasswords(c, c.actor, in.ID, in.Body, c.language())
			return loginSlips{slips}, err
		})
	handleEmpty(s, forTeachers("DELETE /clubs/{id}/pupils/{username}", "deletePupil", "Delete a pupil's account"),
		func(c *call, in *pupilOfClub) error {
			return s.Classes.Delete(c, c.actor, in.ID, classes.Selection{Username: in.Username})
		})
	handleEmpty(s, forTeachers("POST /clubs/{id}/classes/rename", "renameClass", "Rename a class"),
		func(c *call, in *idWithBody[classes.ClassRenaming]) error {
			return s.Classes.Rename(c, c.actor, in.ID, in.Body)
		})
	handleEmpty(s, forTeachers("DELETE /clubs/{id}/classes", "deleteClass", "Delete all the accounts of a class"),
		func(c *call, in *classOfClub) error {
			return s.Classes.Delete(c, c.actor, in.ID, classes.Selection{Class: in.Class})
		})
}

func handleClassList[Out any](s *server, r route, act func(c *call, id string, list classes.ClassList) (Out, error)) {
	handle(s, takingRoster(r), func(c *call, in *classListRequest) (none Out, _ error) {
		file, err := in.file(c)
		if err != nil {
			return none, err
		}
		return act(c, in.ID, classes.ClassList{RosterFile: file, Class: in.Class, Order: in.Order})
	})
}
