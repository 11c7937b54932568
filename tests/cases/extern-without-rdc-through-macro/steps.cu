__constant__ int steps = 1;
void touch() {}
