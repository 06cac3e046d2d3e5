package tournament

// SwissOptions are the settings that only a Swiss has.
type SwissOptions struct {
	// Forbidden are pairs of entrants who must not meet.
	Forbidden [][2]string `json:"forbidden,omitempty"`
}
