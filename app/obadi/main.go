// Command obadi measures the accessibility of Brazil's city-hall websites and
// publishes the results. Run "obadi --help" for its commands.
package main

import "obadi.com.br/obadi/app/internal/cli"

func main() { cli.Main() }
