#include "options.h"

__global__ void step(float gain, float *out) { *out = gain; }

void run(const Options &options, float *out) { step<<<1, 1>>>(options.gain, out); }
