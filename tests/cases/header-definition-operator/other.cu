#include "vec.cuh"

float other() { return (make_float2(1, 2) + make_float2(1, 2)).y; }
