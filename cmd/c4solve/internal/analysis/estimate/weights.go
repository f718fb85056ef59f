package estimate

// weights are each role's, by feature. tools/fitestimate prints them.
var weights = [2]features{
	opener: {16, 42, 2, 16, -6, -19, 143, 507, 297, 35},
	closer: {15, 50, 7, -9, 6, 45, 85, 115, 313, 101},
}
