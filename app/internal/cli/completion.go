package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// completeWord is how a shell's script asks the program, so that the script
// never goes out of date. Where nothing is offered, it completes file names.
const completeWord = "__complete"

var completionScripts = map[string]string{
	"bash": `_obadi() {
	mapfile -t COMPREPLY < <("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1)
}
complete -o default -F _obadi obadi
`,
	"zsh": `#compdef obadi
_obadi() {
	local -a offers
	offers=(${(f)"$(${words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	compset -P '--*='
	if (( $#offers )); then
		offers=("${(@)${(@)offers#--[a-z-]*=}/$'\t'/:}")
		_describe obadi offers
	else
		_files
	fi
}
if [[ $funcstack[1] == _obadi ]]; then _obadi "$@"; else compdef _obadi obadi; fi
`,
	"fish": `function __obadi_complete
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -l offers (command $words[1] __complete $words[2..] "$current" 2>/dev/null)
	if set -q offers[1]
		printf '%s\n' $offers
	else
		__fish_complete_path "$current"
	end
end
complete -c obadi -f -a '(__obadi_complete)'
`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (cmd completionCommand) Run(c *console) error {
	_, err := io.WriteString(c.out, completionScripts[cmd.Shell])
	return err
}

type candidate struct{ word, help string }

// printCandidates offers what the last of words may become, one a line with its help after a tab.
func printCandidates(out io.Writer, root *kong.Node, words []string) {
	if len(words) == 0 {
		words = []string{""}
	}
	// bash makes three words of --flag=value.
	if words[len(words)-1] == "=" {
		words = append(slices.Clip(words), "")
	}
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "=" })
	typed := words[len(words)-1]
	for _, c := range candidates(root, words[:len(words)-1], typed) {
		if strings.HasPrefix(c.word, typed) {
			fmt.Fprintf(out, "%s\t%s\n", c.word, c.help)
		}
	}
}

func candidates(node *kong.Node, before []string, typed string) (list []candidate) {
	var pending *kong.Flag
	arguments := 0
	for _, word := range before {
		child := slices.IndexFunc(node.Children, func(n *kong.Node) bool { return n.Name == word })
		switch {
		case pending != nil:
			pending = nil
		case strings.HasPrefix(word, "-"):
			pending = flagWithValue(node, word)
		case child >= 0:
			node = node.Children[child]
		default:
			arguments++
		}
	}
	name, _, joined := strings.Cut(typed, "=")
	switch {
	case pending != nil:
		return choices(pending.Value, "")
	case joined && flagWithValue(node, name) != nil:
		return choices(flagWithValue(node, name).Value, name+"=")
	case strings.HasPrefix(typed, "-"):
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			list = append(list, candidate{"--" + flag.Name, flag.Help})
		}
	case arguments < len(node.Positional):
		return choices(node.Positional[arguments], "")
	default:
		for _, child := range node.Children {
			if !child.Hidden {
				list = append(list, candidate{child.Name, child.Help})
			}
		}
	}
	return list
}

func flagWithValue(node *kong.Node, word string) *kong.Flag {
	for _, flag := range node.Flags {
		if "--"+flag.Name == word && !flag.IsBool() {
			return flag
		}
	}
	return nil
}

func choices(value *kong.Value, prefix string) (list []candidate) {
	for _, choice := range value.EnumSlice() {
		if choice != "" {
			list = append(list, candidate{word: prefix + choice})
		}
	}
	return list
}
