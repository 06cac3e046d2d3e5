package pictures

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/damiera/damiera/internal/platform/fault"
)

func jpegOf(t *testing.T, width, height int) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)), nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAPictureIsShrunkAndEncodedAfresh(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{1024, 512}: {256, 128}, {40, 60}: {40, 60}, {MaxSide, 1}: {256, 1}} {
		picture, err := Decode("logo", append(jpegOf(t, size.X, size.Y), "<script>"...))
		if err != nil {
			t.Fatal(err)
		}
		kept, err := png.Decode(bytes.NewReader(picture.Data))
		if err != nil || kept.Bounds().Size() != want || bytes.Contains(picture.Data, []byte("<script>")) {
			t.Errorf("%v became %v, error %v", size, kept.Bounds(), err)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	whole := jpegOf(t, 200, 200)
	for i, c := range []struct {
		file []byte
		code string
	}{
		{[]byte("<svg xmlns='http://www.w3.org/2000/svg'/>"), "not_a_picture"},
		{whole[:len(whole)/2], "not_a_picture"},
		{jpegOf(t, 1, MaxSide+1), "picture_too_large"},
		{make([]byte, MaxBytes+1), "picture_too_heavy"},
	} {
		if _, err := Decode("logo", c.file); !fault.Is(err, c.code) {
			t.Errorf("file %d: got %v, want %s", i, err, c.code)
		}
	}
}
