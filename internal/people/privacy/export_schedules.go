package privacy

import (
	"encoding/json"

	"github.com/damiera/damiera/internal/storage"
)

type exportedSchedule struct {
	Record
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Place       string `json:"place,omitempty"`
	FirstStart  string `json:"first_start"`
	TimeZone    string `json:"time_zone"`
	Repeat      string `json:"repeat"`
}

func (w *exporter) showSchedule(s storage.Schedule) exportedSchedule {
	var plan struct{ Name, Description, Place string }
	if w.err == nil {
		w.err = json.Unmarshal(s.Plan, &plan)
	}
	return exportedSchedule{Record{s.ID, s.CreatedAt.Time()}, plan.Name, plan.Description, plan.Place, s.FirstStart, s.TimeZone, s.Repeat}
}
