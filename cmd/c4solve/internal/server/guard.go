package server

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const contentSecurityPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Access says who may use the server through a browser, beside its own page.
type Access struct {
	// Origins are the sites whose pages may call the API, each from [ParseOrigin].
	Origins []string
	// Hosts are the names that a proxy serves it under, each from [ParseHost].
	Hosts []string
}

// guard keeps the pages of other sites from using the server through a visitor's browser.
type guard struct {
	Access
	next     http.Handler
	loopback bool
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Origin")

	origin := r.Header.Get("Origin")
	switch {
	case g.loopback && !g.answersTo(r.Host):
		// A site can point its own name at this machine, and so become the same origin.
		refuse(w, http.StatusForbidden, fmt.Errorf(
			"this server listens on loopback, and does not answer to the host %q: behind a proxy, run it with --allow-host %s", r.Host, hostName(r.Host)))
	case origin != "" && (slices.Contains(g.Origins, origin) || slices.Contains(g.Origins, "*")):
		g.serveOrigin(w, r, origin)
	case g.isFromOtherSite(r, origin):
		refuse(w, http.StatusForbidden, errors.New("pages from other origins may call this server only if it runs with --allow-origin"))
	default:
		g.next.ServeHTTP(w, r)
	}
}

// serveOrigin answers a page whose origin is allowed.
func (g guard) serveOrigin(w http.ResponseWriter, r *http.Request, origin string) {
	header := w.Header()
	header.Set("Access-Control-Allow-Origin", origin)
	header.Set("Access-Control-Expose-Headers", "Retry-After")
	if r.Method != http.MethodOptions {
		g.next.ServeHTTP(w, r)
		return
	}
	header.Set("Access-Control-Allow-Methods", "GET, POST")
	header.Set("Access-Control-Allow-Headers", "*")
	header.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
}

// isFromOtherSite reports whether a browser sent r for a page of another origin.
// Following a link from one is not that.
func (g guard) isFromOtherSite(r *http.Request, origin string) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin", "none":
		return false
	case "": // A program, or a browser on plain HTTP to another machine.
		_, host, _ := strings.Cut(origin, "://")
		// A proxy may have replaced the Host by the server's own address.
		return origin != "" && host != r.Host && !slices.Contains(g.Hosts, host)
	default:
		return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
	}
}

// answersTo reports whether the Host of a request is loopback or was allowed.
func (g guard) answersTo(host string) bool {
	name := hostName(host)
	address, err := netip.ParseAddr(name)
	isLoopback := name == "localhost" || err == nil && address.IsLoopback()
	return isLoopback || slices.ContainsFunc(g.Hosts, func(allowed string) bool { return hostName(allowed) == name })
}

// hostName returns a host without its port.
func hostName(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }

// ParseHost returns a host as browsers write it, with its port if it has one.
func ParseHost(text string) (string, error) {
	host := strings.ToLower(text)
	parsed, err := url.Parse("//" + host)
	if err != nil || parsed.Host != host || parsed.Hostname() == "" || strings.Contains(host, "*") {
		return "", fmt.Errorf("%q is no host: write a name alone, such as c4.example.org", text)
	}
	return host, nil
}

// ParseOrigin returns an origin as browsers write it, or "*".
func ParseOrigin(text string) (string, error) {
	if text == "*" {
		return text, nil
	}
	origin := strings.ToLower(strings.TrimSuffix(text, "/"))
	parsed, err := url.Parse(origin)
	if err != nil || parsed.Host == "" || origin != parsed.Scheme+"://"+parsed.Host || strings.Contains(origin, "*") {
		return "", fmt.Errorf("%q is no origin: write a scheme and a host, such as https://example.org, or * for all", text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return strings.TrimSuffix(origin, usualPort), nil
}
