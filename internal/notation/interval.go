package notation

// Interval is the numbers from Lo to Hi, both included.
type Interval struct{ Lo, Hi Number }
