// Package routetest holds only tests: those that walk every route in the router.
// A new route needs one line in a table in testdata, which says who may use it;
// routes.txt has the syntax.
package routetest
