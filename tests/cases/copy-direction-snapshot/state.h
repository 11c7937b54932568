#pragma once
#include <cuda_runtime.h>
struct State { float *now, *saved; int n; };
cudaError_t createState(State *s, int n);
cudaError_t snapshot(const State *s);
