// Package rig starts the processes that the load tool and the fault harness
// work on. All of them listen on loopback, and it ends no others.
package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

const startTimeout = time.Minute

// Build compiles the server into a folder, and returns its path. DAMIERA_TEST_BINARY names one to use instead.
func Build(folder string) (string, error) {
	if given := os.Getenv("DAMIERA_TEST_BINARY"); given != "" {
		return given, nil
	}
	binary := filepath.Join(folder, "damiera")
	// Writing the debugger's tables would be half of the linking.
	output, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, "github.com/damiera/damiera/cmd/damiera").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build the server: %w\n%s", err, output)
	}
	return binary, nil
}

// FreeAddress returns a loopback address on which nothing listens.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Server is a "damiera serve" process that can be killed and started again.
type Server struct {
	Binary, Database string
	// Folder is its working directory, and holds its log.
	Folder  string
	Address string

	mu      sync.Mutex
	process *exec.Cmd
}

// URL is the server's address.
func (s *Server) URL() string { return "http://" + s.Address }

// LogPath is the file that collects what every run of the server prints.
func (s *Server) LogPath() string {
	return filepath.Join(s.Folder, strings.ReplaceAll(s.Address, ":", "-")+".log")
}

// Start runs the server unless it is running, and waits until it answers.
func (s *Server) Start() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process != nil {
		return nil
	}
	if s.Address == "" {
		if s.Address, err = FreeAddress(); err != nil {
			return err
		}
	}
	log, err := os.OpenFile(s.LogPath(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	process := exec.Command(s.Binary, "serve", "--addr", s.Address, "--db", s.Database, "--rate-limit=off")
	process.Dir, process.Stdout, process.Stderr = s.Folder, log, log
	// Building the endgame tables would take a core, and write outside the folder.
	process.Env = append(os.Environ(), "DAMIERA_ENDGAMES=off")
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	if err := waitUntil(s.answers); err != nil {
		printed, _ := os.ReadFile(s.LogPath())
		return fmt.Errorf("the server did not start: %w\n%s", err, printed)
	}
	return nil
}

func (s *Server) answers(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL()+"/healthz", nil)
	if err != nil {
		return err
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	return answer.Body.Close()
}

// Kill ends the server as kill -9 does.
func (s *Server) Kill() { _ = s.Stop(os.Kill) } // Being killed is its exit status.

// Stop sends the server a signal, and returns how it exited.
func (s *Server) Stop(signal os.Signal) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process == nil {
		return nil
	}
	process := s.process
	s.process = nil
	return errors.Join(process.Process.Signal(signal), process.Wait())
}

// PID is the id of the running process.
func (s *Server) PID() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.process.Process.Pid
}

// PeakMemoryMB is the most memory that the process has held, as Linux reports it.
func (s *Server) PeakMemoryMB() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	amount, _, _ := strings.Cut(rest, "kB")
	kilobytes, err := strconv.Atoi(strings.TrimSpace(amount))
	return kilobytes / 1024, err
}

// CPU is the processor time that the process has used, which Linux counts in hundredths of a second.
func (s *Server) CPU() (time.Duration, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.PID()))
	if err != nil {
		return 0, err
	}
	// The times in user and in kernel mode are the 12th and 13th fields after the program's name.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	var user, kernel time.Duration
	_, err = fmt.Sscan(fields[11]+" "+fields[12], &user, &kernel)
	return (user + kernel) * 10 * time.Millisecond, err
}

func waitUntil(ready func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	for {
		if err := ready(ctx); err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
