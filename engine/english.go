package engine

var english = Definition{
	Name: "english", GameType: 21, BoardSize: 8, StartRows: 3, FirstMover: Black,
	Draws: DrawRules{Repetitions: 3, MoveRule: NoProgress}, MoveRuleLimit: MoveRuleLimit,
	Rulebook: []Chapter{
		{"moving", []Lesson{
			{"man", "W:W22:B7", Exercise{"W:W7,22:B16", "7-2 7-3", "7-10 7-11"}},
			{"king", "W:WK18:B5", Exercise{"W:WK10:B4", "10-14 10-15", "10-17 10-19"}},
		}},
		{"capturing", []Lesson{
			{"capture", "W:W22,28:B7,18", Exercise{"W:W22,24,25:B2,17", "22x13", "22-18 24-19 24-20 25-21"}},
			{"multiple", "W:W27:B4,15,23", Exercise{"W:W31:B4,10,18,26", "31x22x15x6", ""}},
			{"crowning", "W:W11:B6,7,20", Exercise{"W:W11,32:B6,7,18,27", "32x23x14", ""}},
			{"man_takes_king", "W:W22:B8,K18", Exercise{"W:W21,23:B3,K19", "23x16", "21-17 23-18"}},
			{"free_choice", "W:W22:B11,17,18", Exercise{"W:W23:B3,10,18,19", "23x16", ""}},
		}},
	},
}
