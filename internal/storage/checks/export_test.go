package checks

// Owners is the list of tables and their owners.
var Owners = owners

// Reassign gives a table to another package until undo is called.
func Reassign(table, owner string) (undo func()) {
	before := owners[table]
	owners[table] = owner
	return func() { owners[table] = before }
}
