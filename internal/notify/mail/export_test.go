package mail

import "time"

func (s *Sender) SetStepTimeout(d time.Duration) { s.stepTimeout = d }
