package presence

// NodeID names this process in the table nodes, where it stays for as long as it is alive.
func (t *Tracker) NodeID() string { return t.nodeID }
