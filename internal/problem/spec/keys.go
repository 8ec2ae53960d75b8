package spec

import _ "embed" // for the schema

// The keys of each kind of map. A test keeps schema.json in step with them.
var (
	topKeys = []string{
		"format", "name", "title", "limits", "seed", "files", "constants", "input", "constraints", "state", "grammar", "want", "board",
		"reference", "validator", "checker", "interactor", "protocol", "languages", "subtasks", "tests", "defaults", "solutions",
		"validator_args", "checker_args", "kind", "partial", "grader", "passes", "attachments",
	}
	contestKeys  = []string{"title", "problems", "date", "duration", "language", "notes", "flags", "layout", "attachments"}
	limitKeys    = []string{"time", "memory", "output"}
	boardKeys    = []string{"cells", "moves", "size", "wall", "jump", "cost", "start", "goal", "tiles", "steps", "border", "prints", "unreachable"}
	stepKeys     = []string{"by", "cost", "repeat", "turn", "limit", "through", "if"}
	costKeys     = []string{"same", "different", "jump"}
	languageKeys = []string{"extensions", "compile", "run", "flags", "time_factor"}
	subtaskKeys  = []string{"name", "score", "where", "want", "scoring", "tests", "depends", "count", "validator_args"}
	testKeys     = []string{"name", "sample", "handout", "subtask", "input", "output", "file", "run", "where", "size", "shape", "count", "want", "maximize", "shown", "validator_args"}
	shownKeys    = []string{"input", "output"}
)

// section is a key whose value holds further keys.
type section struct {
	name string
	keys []string
}

var sections = []section{
	{"limits", limitKeys}, {"tests", testKeys}, {"subtasks", subtaskKeys},
	{"board", boardKeys}, {"cost", costKeys}, {"steps", stepKeys}, {"languages", languageKeys}, {"shown", shownKeys},
}

// synonyms maps the keys of other tools to ours.
var synonyms = map[string]string{
	"timelimit": "time", "timeout": "time", "tl": "time",
	"memorylimit": "memory", "mem": "memory", "ml": "memory",
	"cases": "tests", "testcases": "tests",
	"answer": "output", "ans": "output", "out": "output",
	"points": "score", "thru": "through",
	"groups": "subtasks",
	"std":    "reference", "solver": "reference",
	"constraints": "where", "if": "where",
	"generator": "run", "gen": "run",
	"type": "kind", "graders": "grader", "implementer": "grader", "multipass": "passes", "validationpasses": "passes",
	"factor": "time_factor", "timelimitrate": "time_factor", "timemultiplier": "time_factor",
	"dependencies": "depends", "dependson": "depends",
}

// Schema is the JSON Schema of a spec, for editors.
//
//go:embed schema.json
var Schema string
