package panel

import (
	"fmt"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/app/internal/operate"
)

const maxName = 60

func (p *panel) askPassword(c echo.Context, status int, refused string) error {
	return render(c, status, frame{refused: refused}, view{"Entrar no painel", loginPage(c.Request().PostForm.Get("nome"))})
}

func (p *panel) login(c echo.Context) error {
	r := c.Request()
	who := operate.OneLine(r.PostForm.Get("nome"))
	if who == "" || utf8.RuneCountInString(who) > maxName || !utf8.ValidString(who) {
		return p.askPassword(c, http.StatusUnprocessableEntity, fmt.Sprintf("Escreva o seu nome, com até %d caracteres.", maxName))
	}
	hash, err := p.passwordHash(r.Context())
	if err != nil {
		return err
	}
	right, wait := p.attempts.try(r.RemoteAddr, func() bool { return operate.PasswordMatches(hash, r.PostForm.Get("senha")) })
	switch {
	case wait > 0:
		c.Response().Header().Set("Retry-After", strconv.Itoa(int(wait.Seconds())+1))
		return p.askPassword(c, http.StatusTooManyRequests,
			"Houve tentativas demais. Espere "+span(max(wait, time.Minute))+". Enquanto isso, a linha de comando continua funcionando.")
	case !right:
		p.Log.Warn("wrong password at the panel", "from", r.RemoteAddr)
		return p.askPassword(c, http.StatusForbidden, "A senha não confere.")
	}
	p.Log.Info("signed in to the panel", "who", who, "from", r.RemoteAddr)
	setCookie(c, p.sessions.open(who, hash).id)
	return c.Redirect(http.StatusSeeOther, Home)
}

func (p *panel) logout(c echo.Context) error {
	p.sessions.end(sessionOf(c))
	setCookie(c, "")
	return c.Redirect(http.StatusSeeOther, loginPath)
}
