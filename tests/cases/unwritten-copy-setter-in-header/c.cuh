#pragma once
static __constant__ float gain;

static inline void set_gain(float v) { cudaMemcpyToSymbol(gain, &v, 4); }

float run();
