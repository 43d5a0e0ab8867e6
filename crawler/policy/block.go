package policy

import (
	"net/netip"
	"slices"
)

// BlockOf is the address block that addr belongs to (P10).
func BlockOf(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap().WithZone("")
	if addr.Is4() {
		return netip.PrefixFrom(addr, BlockBitsIPv4).Masked()
	}
	return netip.PrefixFrom(addr, BlockBitsIPv6).Masked()
}

// BlocksOf lists the distinct blocks of addrs, in order.
func BlocksOf(addrs []netip.Addr) []netip.Prefix {
	blocks := make([]netip.Prefix, len(addrs))
	for i, addr := range addrs {
		blocks[i] = BlockOf(addr)
	}
	slices.SortFunc(blocks, netip.Prefix.Compare)
	return slices.Compact(blocks)
}
