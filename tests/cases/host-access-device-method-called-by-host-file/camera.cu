#include "camera.h"

__constant__ float focal;

void upload(float value) { cudaMemcpyToSymbol(focal, &value, sizeof value); }
