package browser

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// Media, pings, manifests, CSP reports and whatever Chromium adds later are absent, and so refused.
var kinds = map[proto.NetworkResourceType]Kind{
	proto.NetworkResourceTypeDocument:   Frame,
	proto.NetworkResourceTypeStylesheet: Stylesheet,
	proto.NetworkResourceTypeScript:     Script,
	proto.NetworkResourceTypeImage:      Image,
	proto.NetworkResourceTypeFont:       Font,
	proto.NetworkResourceTypeXHR:        Data,
	proto.NetworkResourceTypeFetch:      Data,
	proto.NetworkResourceTypeOther:      OtherKind,
}

// mediaFile catches audio and video that come as a frame, a plug-in or a script's data.
var mediaFile = regexp.MustCompile(`(?i)^https?://[^/]+/[^?]*\.(mp[34]|m4[avs]|m3u8|mpd|og[agv]|opus|wav|aac|flac|web[ma]|mov|avi|wm[av]|flv)(\?|$)`)

// admit turns a paused request into one for the gateway, unless it is of a sort that the robot never makes (P12).
func admit(paused *proto.FetchRequestPaused) (Request, bool) {
	kind, known := kinds[paused.ResourceType]
	request := Request{URL: paused.Request.URL, Method: paused.Request.Method, Kind: kind}
	accept := requestHeader(paused, "Accept")
	switch {
	case !known, !isWeb(request.URL), mediaFile.MatchString(request.URL),
		request.Method != http.MethodGet && request.Method != http.MethodHead,
		requestHeader(paused, "Sec-Purpose") != "", requestHeader(paused, "Purpose") != "",
		requestHeader(paused, "Service-Worker") != "",
		accept == "text/event-stream",
		// The favicon is the one picture that no element asks for.
		kind == OtherKind && strings.HasPrefix(accept, "image/"):
		return Request{}, false
	}
	return request, true
}

func requestHeader(paused *proto.FetchRequestPaused, name string) string {
	for key, value := range paused.Request.Headers {
		if strings.EqualFold(key, name) {
			return value.Str()
		}
	}
	return ""
}

func isWeb(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}

func withoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}
