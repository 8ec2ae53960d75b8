package notation

import "sync"

const (
	// pipeAbove is the length from which an array is formatted on two cores.
	pipeAbove = 1 << 16
	// pipeBatch values and their text stay within a core's own cache.
	pipeBatch   = 1 << 14
	pipeWorkers = 2
)

// pipe prints a long run of integers. Workers take batches in turn. Each waits for its
// turn to fetch values and its turn to write, and formats while the other does those.
// The last value is left in the buffer, whose last space may become a line end.
func (p *printer) pipe(v *Var, from, to int) {
	p.flush()
	fetch := func(at int, scratch []int64) []int64 {
		if pending := p.pending[v]; pending != nil {
			pending(scratch)
			return scratch
		}
		return p.data.Columns[v.ID].Ints[at : at+len(scratch)]
	}
	var fetching, writing [pipeWorkers]chan struct{}
	for k := range pipeWorkers {
		fetching[k], writing[k] = make(chan struct{}, 1), make(chan struct{}, 1)
	}
	fetching[0] <- struct{}{}
	writing[0] <- struct{}{}
	var workers sync.WaitGroup
	for k := range pipeWorkers {
		workers.Go(func() {
			scratch, text, next := make([]int64, pipeBatch), []byte(nil), (k+1)%pipeWorkers
			for at := from + k*pipeBatch; at < to-1; at += pipeWorkers * pipeBatch {
				<-fetching[k]
				values := fetch(at, scratch[:min(pipeBatch, to-1-at)])
				fetching[next] <- struct{}{}
				text = AppendInts(text[:0], values)
				if <-writing[k]; p.err == nil {
					_, p.err = p.out.Write(text)
				}
				writing[next] <- struct{}{}
			}
		})
	}
	workers.Wait()
	p.buf = AppendInts(p.buf, fetch(to-1, []int64{0}))
}
