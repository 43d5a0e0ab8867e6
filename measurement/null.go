package measurement

import "encoding/json"

// Text is a string that JSON shows as null when it is empty.
type Text string

// MarshalJSON writes null for the empty text.
func (t Text) MarshalJSON() ([]byte, error) { return stringOrNull(string(t)) }

// List is a slice that JSON shows as [] when it is nil.
type List[T any] []T

// MarshalJSON writes [] for the nil list.
func (l List[T]) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("[]"), nil
	}
	return json.Marshal([]T(l))
}

func stringOrNull(s string) ([]byte, error) {
	if s == "" {
		return []byte("null"), nil
	}
	return json.Marshal(s)
}
