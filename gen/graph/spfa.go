package graph

// lightest is the least positive weight in a range, and whether heavier ones leave room
// for a route to improve.
func lightest(lo, hi int64) (weight int64, ok bool) {
	weight = max(lo, 1)
	return weight, hi > weight && hi-weight > weight
}

// AntiSPFA is a connected graph with weights from [lo, hi] on which Bellman-Ford with a
// queue, started at vertex 0, takes quadratic time in any order of the edges, directed
// or not. It is impossible unless hi is more than twice the least positive weight.
//
// A light path leaves vertex 0, and each of its vertices offers a hub a slightly better
// route than the one before. The queue advances one step along the path in each round, so
// the hub, and the rest of the graph behind it, is relaxed again every time.
func AntiSPFA(lo, hi int64) Shape {
	light, ok := lightest(lo, hi)
	steps := func(n int) int { return int(min(int64(n/3), (hi-light)/(light+1))) }
	return Shape{
		tighten: func(rules *Rules) { rules.NoLoops = true },
		count: func(rules Rules) (int64, int64) {
			if !ok || rules.Vertices < 2 {
				return 1, 0
			}
			k := steps(rules.Vertices)
			least := rules.spanning() + int64(k)
			return least, least + rules.room(rules.pairs(rules.Vertices-k-2))
		},
		build: func(b *builder) {
			k := steps(b.Vertices)
			hub := int32(k + 1)
			b.Weight = make([]int64, b.left)
			b.path(k + 1)
			for i := range k {
				b.Weight[i] = light
			}
			for v := range hub {
				b.Weight[len(b.From)] = light + int64(hub-1-v)*(light+1)
				b.arc(v, hub)
			}
			b.r.Fill(b.Weight[len(b.From):], light, hi)
			for v := hub + 1; v < int32(b.Vertices); v++ {
				b.arc(hub, v)
			}
			b.choose(b.among(hub+1, b.Vertices-k-2), b.left, len(b.From))
		},
	}
}

// AntiSPFAGrid is a long, narrow grid with light edges across and uniform weights from
// [lo, hi] along it. It slows a plain queue less than AntiSPFA does, but also slows one
// that lets small distances jump to the front. It is impossible under Acyclic.
func AntiSPFAGrid(lo, hi int64) Shape {
	const width = 10
	light, ok := lightest(lo, hi)
	return Shape{
		count: func(rules Rules) (int64, int64) {
			if !ok || rules.Acyclic {
				return 1, 0
			}
			return gridEdges(rules.Vertices, width), gridEdges(rules.Vertices, width)
		},
		build: func(b *builder) {
			b.Weight = make([]int64, 0, b.left)
			eachGridEdge(b.Vertices, width, func(u, v int32) {
				weight := light
				switch {
				case v-u == width:
					weight = b.r.Between(light, hi)
				case v >= width:
					// If all pointed away from vertex 0, every route to a vertex would have as
					// many edges, and the queue would settle it at once.
					u, v = b.eitherWay(u, v)
				}
				b.arc(u, v)
				b.Weight = append(b.Weight, weight)
			})
		},
	}
}
