package api

import (
	"strings"
	"testing"
)

func TestConvertTellsWhatTheInputShowed(t *testing.T) {
	s := newService(t, "4x4")
	const eitherWay = `"position":"o..x/x..o/o..x/x..o"`
	for body, want := range map[string]string{
		`{"position":"http://localhost/?pos=18&size=8x8"}`: `"size":"8x8"`,
		`{"position":"..../..../..../RYR."}`:               `"began":"Red"`,
		`{` + eitherWay + `}`:                              `"settings":[{"field":"bottom_first","text":"\"bottom_first\": true"},{"field":"top_first",`,
		`{` + eitherWay + `,"bottom_first":true}`:          `"grid":"x..o\no..x\nx..o\no..x"`,
	} {
		if reply, err := ask(t, s, "convert", body); err != nil || !strings.Contains(reply, want) {
			t.Errorf("%s gives %s, %v; want %s in it", body, reply, err, want)
		}
	}
}

func TestRefusalsNameTheirSettings(t *testing.T) {
	s := newService(t, "4x4")
	for body, want := range map[string]string{
		`{"position":"http://localhost/?pos=1&size=8x8","size":"4x4"}`: `"settings":[{"field":"size","value":"8x8","text":"\"size\": \"8x8\"","named":true}]`,
		`{"position":"..../..../..../RY.."}`:                           `{"field":"first","value":"Yellow","text":"\"first\": \"Yellow\""}]`,
		`{"position":"1","bottom_first":true,"top_first":true}`:        `not both`,
		`{"position":"1","move":4,"zero_based":true}`:                  `\"move\" is 4, but a 4x4 board has columns 0 to 3"}`,
	} {
		_, err := ask(t, s, "convert", body)
		if err == nil || !strings.Contains(string(RefusalOf(err)), want) {
			t.Errorf("%s gives %v, want %s in the refusal", body, err, want)
		}
	}
}
