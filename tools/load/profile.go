package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/damiera/damiera/internal/testkit/rig"
)

// metricsVariable reaches the server through the tool's own environment.
const metricsVariable = "DAMIERA_METRICS_ADDR"

// offerProfiles has the next server listen for profile, if one is wanted.
func (b *bench) offerProfiles() error {
	if b.Profile == "" {
		return nil
	}
	address, err := rig.FreeAddress()
	if err != nil {
		return err
	}
	return os.Setenv(metricsVariable, address)
}

// profile records where the server spends its time during one measurement, if that is wanted.
func (b *bench) profile(ctx context.Context) (wait func() error) {
	var fetching errgroup.Group
	if b.Profile != "" {
		fetching.Go(func() error { return b.fetchProfile(ctx) })
	}
	return fetching.Wait
}

func (b *bench) fetchProfile(ctx context.Context) error {
	address := fmt.Sprintf("http://%s/debug/pprof/profile?seconds=%d", os.Getenv(metricsVariable), max(int(b.Duration.Seconds()), 1))
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	profile, err := io.ReadAll(answer.Body)
	if err != nil {
		return err
	}
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("the server gave no profile: %s", profile)
	}
	return os.WriteFile(b.Profile, profile, 0o644)
}
