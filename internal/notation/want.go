package notation

// Want is a condition on a test's answer.
type Want struct {
	Fact  *Fact
	Rules []*Rule
}
