package operate

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"obadi.com.br/obadi/app/internal/store"
)

// The length of a password, in characters.
const (
	MinPassword = 12
	MaxPassword = 256
)

// hashPrefix names the function and its costs, which derive must match.
const hashPrefix = "$argon2id$v=19$m=19456,t=2,p=1$"

func derive(password string, salt []byte) string {
	// A phone and a terminal may spell an accent with different code points.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, 2, 19456, 1, 32)
	return hashPrefix + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// HashPassword checks a new password and gives its salted hash.
func HashPassword(password string) (string, error) {
	if n := utf8.RuneCountInString(norm.NFC.String(password)); n < MinPassword || n > MaxPassword {
		return "", fmt.Errorf("a password has from %d to %d characters", MinPassword, MaxPassword)
	}
	return derive(password, []byte(rand.Text())), nil
}

// PasswordMatches reports whether hash was made from password.
func PasswordMatches(hash, password string) bool {
	encoded, _, _ := strings.Cut(strings.TrimPrefix(hash, hashPrefix), "$")
	salt, err := base64.RawStdEncoding.DecodeString(encoded)
	return err == nil && subtle.ConstantTimeCompare([]byte(derive(password, salt)), []byte(hash)) == 1
}

// SetPassword stores the hash of the panel's password, which ends every session.
func (o Operator) SetPassword(ctx context.Context, password, reason string) error {
	why, err := o.reason(reason, false)
	if err != nil {
		return err
	}
	hash, err := HashPassword(password)
	if err != nil {
		return refuse(err.Error(), fmt.Sprintf("A senha tem de %d a %d caracteres.", MinPassword, MaxPassword))
	}
	return o.Store.Logging(o.Change("password", "", why)).Set(ctx, store.Password, hash)
}
