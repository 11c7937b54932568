#include "c.h"

__global__ void g(float *o) { *o = gain; }

void run() { g<<<1, 1>>>(0); }
