#include "gain.cuh"
__constant__ int gain;
void set_gain(int value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }
