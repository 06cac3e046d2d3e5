package apptest

import "net/http"

// Visitor makes a visitor. Their token expires after 15 minutes, of fake time too.
func (s *Site) Visitor() *Client {
	s.T.Helper()
	made := s.Stranger().Post("/sessions/visitor", nil).Want(http.StatusCreated)
	client := &Client{Site: s, Username: made.String("username"), Token: made.String("access_token")}
	client.ID = client.Get("/me").OK().String("id")
	return client
}
