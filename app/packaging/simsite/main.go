// Command simsite serves one fictional city hall on loopback, for the checks of
// an installed Obadi. It prints its address, and runs until it is ended.
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"

	"obadi.com.br/obadi/crawler/simnet"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	log.Fatal(http.Serve(listener, simnet.Site{Name: "Vila Exemplo", UF: "SC", Pages: 4, Faults: simnet.Faults{MissingAlt: 3}}.Handler()))
}
