#include "scale.cuh"
void Scaler::set(int value) { cudaMemcpyToSymbol(factor, &value, sizeof value); }
