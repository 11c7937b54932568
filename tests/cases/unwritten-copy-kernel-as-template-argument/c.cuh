#pragma once
static __constant__ float gain;
void run(float *);
