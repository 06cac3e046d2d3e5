package events

// Redact rewrites the plan's free text, and reports whether that changed it.
func (p *Plan) Redact(rewrite func(string) string) (changed bool) {
	for _, text := range []*string{&p.Name, &p.Description, &p.Place} {
		if rewritten := rewrite(*text); rewritten != *text {
			*text, changed = rewritten, true
		}
	}
	return changed
}
