__constant__ int knots[2] = {1, 2};
void touch() {}
