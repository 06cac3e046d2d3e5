package workers

import (
	"sync"
	"testing"
)

func TestEveryTaskRunsOnceAndNoneWaitsForAnother(t *testing.T) {
	const tasks = 3 * maxIdle
	// Later rounds meet the workers that earlier ones left idle.
	for range 5 {
		var begun, ended sync.WaitGroup
		begun.Add(tasks)
		ended.Add(tasks)
		runs := make([]int, tasks)
		for i := range tasks {
			Go(func() {
				begun.Done()
				begun.Wait()
				runs[i]++
				ended.Done()
			})
		}
		ended.Wait()
		for i, count := range runs {
			if count != 1 {
				t.Fatalf("task %d ran %d times", i, count)
			}
		}
	}
	mu.Lock()
	defer mu.Unlock()
	if len(idle) > maxIdle {
		t.Errorf("%d workers are idle", len(idle))
	}
}
