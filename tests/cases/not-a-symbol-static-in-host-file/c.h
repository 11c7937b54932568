#pragma once
#include <cuda_runtime.h>
static __constant__ float gain;
float run();
