package portal

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"obadi.com.br/obadi/crawler/policy"
	"obadi.com.br/obadi/views"
)

func (p *portal) robot(c echo.Context) error {
	robot := p.Robot(c.Request().Context())
	logged, _ := p.incidentLog.read()
	return render(c, http.StatusOK, views.Robot(views.RobotPage{
		Frame: p.frame("/robo"), Identity: p.Identity, Incidents: logged, Scans: p.scans(c.Request().Context()),
		Running: robot.Running, EnterMissingRobots: robot.EnterMissingRobots,
		LedgerDays: cmp.Or(robot.LedgerDays, policy.LedgerDays), EvidenceQuarters: cmp.Or(robot.EvidenceQuarters, policy.EvidenceQuarters),
	}))
}
