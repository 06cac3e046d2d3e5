package browsertest

import (
	"fmt"
	"strings"
	"time"
)

// WaitFrameText waits until the frame whose address holds path shows a text. The frame may be of another origin.
func (p *Page) WaitFrameText(path, want string) {
	p.t.Helper()
	var text string
	var err error
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if text, err = p.frameText(path); strings.Contains(text, want) {
			return
		}
	}
	p.t.Fatalf("the frame %s never showed %q, but %q (last error: %v)", path, want, text, err)
}

func (p *Page) frameText(path string) (string, error) {
	var page struct {
		Tree struct {
			Children []struct {
				Frame struct {
					ID  string `json:"id"`
					URL string `json:"url"`
				} `json:"frame"`
			} `json:"childFrames"`
		} `json:"frameTree"`
	}
	if err := p.try(command("Page.getFrameTree", params{}, &page)); err != nil {
		return "", err
	}
	for _, child := range page.Tree.Children {
		if strings.Contains(child.Frame.URL, path) {
			return p.textOfFrame(child.Frame.ID)
		}
	}
	return "", fmt.Errorf("the frames are %v", page.Tree.Children)
}

func (p *Page) textOfFrame(id string) (string, error) {
	var world struct {
		ID int `json:"executionContextId"`
	}
	if err := p.try(command("Page.createIsolatedWorld", params{"frameId": id}, &world)); err != nil {
		return "", err
	}
	var answer struct {
		Result struct {
			Value string `json:"value"`
		} `json:"result"`
	}
	err := p.try(command("Runtime.evaluate", params{"expression": "document.body.innerText", "contextId": world.ID}, &answer))
	return strings.Join(strings.Fields(answer.Result.Value), " "), err
}
