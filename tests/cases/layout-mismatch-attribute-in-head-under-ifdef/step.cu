#include "body.h"

__global__ void step(Body body, float *out) { *out = body.position.x; }

void run(const Body &body, float *out) { step<<<1, 1>>>(body, out); }
