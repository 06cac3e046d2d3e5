// Package exports writes a tournament as CSV, .xlsx, JSON and iCalendar files.
package exports

import "github.com/damiera/damiera/internal/events/reading"

// Service writes the files.
type Service struct {
	reading *reading.Service
}

// New returns the service.
func New(reader *reading.Service) *Service { return &Service{reading: reader} }
