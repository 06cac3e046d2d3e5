package main

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/damiera/damiera/tournament/swiss"
	"github.com/damiera/damiera/tournament/trf"
)

type standingsCommand struct {
	File      string   `arg:"" help:"The event, as a TRF file; - reads standard input."`
	TieBreaks []string `name:"tiebreaks" placeholder:"CODE" help:"Tie-breaks in order, such as BH/C1,BH,SB,PS,DE,WIN,ARO,SOLKOFF. By default those of the file, or else BH/C1,BH,SB."`
}

func (c *standingsCommand) Run(con *console) error {
	file, err := readTRF(c.File, con)
	if err != nil {
		return err
	}
	codes := c.TieBreaks
	if len(codes) == 0 {
		codes = fileTieBreaks(file, con)
	}
	tieBreaks := make([]swiss.TieBreak, len(codes))
	for i, code := range codes {
		if tieBreaks[i], err = swiss.ParseTieBreak(code); err != nil {
			return err
		}
	}
	rows, err := file.Event.Standings(tieBreaks)
	if err != nil {
		return err
	}

	out := bufio.NewWriter(con.out)
	fmt.Fprint(out, "number\tpoints")
	for _, tieBreak := range tieBreaks {
		fmt.Fprintf(out, "\t%s", tieBreak)
	}
	fmt.Fprintln(out, "\trank")
	for _, row := range rows {
		cells := []string{strconv.Itoa(row.Number), row.Points.String()}
		for _, value := range row.TieBreaks {
			cells = append(cells, strconv.FormatFloat(value.Total, 'f', -1, 64))
		}
		fmt.Fprintln(out, strings.Join(append(cells, strconv.Itoa(row.Rank)), "\t"))
	}
	return out.Flush()
}

// fileTieBreaks leaves out those that are neither FIDE's nor ours, such as a drawing of lots.
func fileTieBreaks(file *trf.File, con *console) (codes []string) {
	if len(file.TieBreaks) == 0 {
		return []string{"BH/C1", "BH", "SB"}
	}
	for _, code := range file.TieBreaks {
		if _, err := swiss.ParseTieBreak(code); err != nil && strings.HasPrefix(strings.ToUpper(code), "OTHER_") {
			fmt.Fprintf(con.err, "damiera: warning: the tie-break %s is left out, since a file does not hold its values\n", code)
		} else {
			codes = append(codes, code)
		}
	}
	return codes
}
