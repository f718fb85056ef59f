package arena

// GradeRecord is a grade as programs read it.
type GradeRecord struct {
	TallyFields
	DecisiveUnknown int                 `json:"decisive_unknown"`
	Mistakes        map[MistakeKind]int `json:"mistakes"`
	LossDepths      map[int]int         `json:"loss_depths"`
	Unknown         int                 `json:"unknown"`
	Errors          int                 `json:"errors"`
	Phases          []PhaseRecord       `json:"phases"`
	Worst           []MistakeRecord     `json:"worst"`
}

// PhaseRecord is a phase as programs read it.
type PhaseRecord struct {
	Phase string `json:"phase"`
	TallyFields
}

// TallyFields are the counts of a tally and its rates. A rate is nil if there is nothing to rate.
type TallyFields struct {
	Positions        int      `json:"positions"`
	Perfect          int      `json:"perfect"`
	Good             int      `json:"good"`
	PerfectRate      *float64 `json:"perfect_rate"`
	GoodRate         *float64 `json:"good_rate"`
	Decisive         int      `json:"decisive"`
	DecisiveGood     int      `json:"decisive_good"`
	DecisiveRate     *float64 `json:"decisive_rate"`
	DecisiveRateLow  *float64 `json:"decisive_rate_low"`
	DecisiveRateHigh *float64 `json:"decisive_rate_high"`
	ChanceRate       *float64 `json:"chance_rate"`
}

// Record returns the grade as programs read it.
func (g *Grade) Record() GradeRecord {
	r := GradeRecord{
		TallyFields: g.fields(), DecisiveUnknown: g.DecisiveUnknown, Mistakes: map[MistakeKind]int{}, LossDepths: g.LossDepths,
		Unknown: g.Unknown, Errors: g.Errors, Worst: []MistakeRecord{},
	}
	for _, kind := range MistakeKinds() {
		r.Mistakes[kind] = g.Kinds[kind]
	}
	for _, phase := range g.Phases {
		r.Phases = append(r.Phases, phase.Record())
	}
	for _, mistake := range g.Worst() {
		r.Worst = append(r.Worst, mistake.record())
	}
	return r
}

// Record returns the phase as programs read it.
func (p Phase) Record() PhaseRecord { return PhaseRecord{p.Name, p.fields()} }

func (t Tally) fields() TallyFields {
	f := TallyFields{Positions: t.Positions, Perfect: t.Perfect, Good: t.Good, Decisive: t.Decisive, DecisiveGood: t.DecisiveGood}
	f.PerfectRate = finiteOrNil(float64(t.Perfect) / float64(t.Positions))
	f.GoodRate = finiteOrNil(float64(t.Good) / float64(t.Positions))
	f.DecisiveRate, f.DecisiveRateLow, f.DecisiveRateHigh = t.DecisiveRate().finite()
	f.ChanceRate = finiteOrNil(t.ChanceRate())
	return f
}
