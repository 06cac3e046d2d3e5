//go:build !linux

package faults

const canFillDisk = false

func (c *cluster) fillDisk() (mend func()) {
	c.t.Skip("only Linux can limit the files of a running process")
	return nil
}
