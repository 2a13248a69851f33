package publish

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"tilery/player/publish/engine"
)

// Playtest says how the page of a [Server] starts its game.
type Playtest struct {
	// LevelPath is a map of the bundle, or "" for its whole pack.
	LevelPath string
	// Seed is nil for a random seed.
	Seed   *uint64
	Params map[string]string
	// ReplayText, if it is not "", is a replay of LevelPath to watch.
	ReplayText string
}

// Server serves the page of one playtest on the loopback interface, and sends it each new version of the game.
type Server struct {
	listener net.Listener
	token    string // the first segment of every path, so that other local users and web sites cannot read the game
	engine   *engine.Engine
	playtest Playtest

	mutex sync.Mutex
	state serverState // guarded by mutex
}

// serverState is one version of the game.
type serverState struct {
	version       int
	err           error   // why this version has no bundle of its own
	bundle        *Bundle // the latest that has loaded
	bundleVersion int
	superseded    chan struct{} // closed when there is a newer version
}

// Listen returns a server for bundle that listens on port, or on any free port if that is 0.
func Listen(port uint16, compiled *engine.Engine, bundle *Bundle, playtest Playtest) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	state := serverState{bundle: bundle, superseded: make(chan struct{})}
	return &Server{listener: listener, token: rand.Text(), engine: compiled, playtest: playtest, state: state}, nil
}

// URL returns the address of the page, which includes the secret token.
func (s *Server) URL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token) }

// Serve answers requests until ctx is done, and then closes the listener.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{Handler: http.HandlerFunc(s.handleRequest), ReadHeaderTimeout: 10 * time.Second}
	stopWaiting := context.AfterFunc(ctx, func() { server.Close() })
	defer stopWaiting()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// UpdateBundle sends the open pages bundle or, if it is not nil, loadErr. It
// reports false, and sends nothing, if they already have the same files.
func (s *Server) UpdateBundle(bundle *Bundle, loadErr error) (isChanged bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if loadErr == nil && s.state.err == nil && bytes.Equal(bundle.packZip, s.state.bundle.packZip) {
		return false
	}
	close(s.state.superseded)
	s.state.superseded = make(chan struct{})
	s.state.version++
	s.state.err = loadErr
	if loadErr == nil {
		s.state.bundle, s.state.bundleVersion = bundle, s.state.version
	}
	return true
}

func (s *Server) readState() serverState {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state
}

func (s *Server) handleRequest(writer http.ResponseWriter, request *http.Request) {
	header := writer.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Frame-Options", "DENY")

	// Checking the host defeats DNS rebinding. Its port may differ from the listener's behind `ssh -L`.
	hostName := (&url.URL{Host: request.Host}).Hostname()
	token, resource, hasResource := strings.Cut(strings.TrimPrefix(request.URL.Path, "/"), "/")
	switch {
	case hostName != "127.0.0.1" && hostName != "localhost":
		http.Error(writer, "the Host must be 127.0.0.1 or localhost", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(writer, "open the whole address that tilery play --web printed", http.StatusForbidden)
	case request.Method != http.MethodGet && request.Method != http.MethodHead:
		http.Error(writer, "the method must be GET", http.StatusMethodNotAllowed)
	case !hasResource:
		http.Redirect(writer, request, "/"+s.token+"/", http.StatusFound)
	case resource == "":
		s.servePage(writer)
	case resource == "pack":
		s.serveNextVersion(writer, request)
	default:
		http.NotFound(writer, request)
	}
}

func (s *Server) servePage(writer http.ResponseWriter) {
	state := s.readState()
	bundle := *state.bundle
	settings := &bundle.settings
	settings.IsPlaytest = true
	settings.LevelPath = s.playtest.LevelPath
	settings.Seed = s.playtest.Seed
	settings.Params = s.playtest.Params
	settings.Replay = s.playtest.ReplayText
	page, err := bundle.encodePage(s.engine, state.bundleVersion)
	if err != nil {
		http.Error(writer, err.Error(), http.StatusInternalServerError)
		return
	}
	writer.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = writer.Write(page) // the client has gone if this fails
}

// serveNextVersion waits until the version differs from the query's "after", and sends its pack or its error.
func (s *Server) serveNextVersion(writer http.ResponseWriter, request *http.Request) {
	state := s.readState()
	if request.URL.Query().Get("after") == strconv.Itoa(state.version) {
		select {
		case <-state.superseded:
			state = s.readState()
		case <-request.Context().Done():
			return
		}
	}
	writer.Header().Set("Tilery-Version", strconv.Itoa(state.version))
	if state.err != nil {
		http.Error(writer, state.err.Error(), http.StatusUnprocessableEntity)
		return
	}
	writer.Header().Set("Content-Type", "application/zip")
	_, _ = writer.Write(state.bundle.packZip) // the client has gone if this fails
}
