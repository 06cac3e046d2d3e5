// Package routetest holds only tests: those that walk every route in the router.
// A new route needs one line in testdata/routes.txt, which says who may use it.
package routetest
