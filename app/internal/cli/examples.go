package cli

type example struct{ purpose, call string }

var examples = map[string][]example{}
