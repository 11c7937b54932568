#pragma once
#ifdef __CUDACC__
#include <vector_types.h>
#else
struct float4 {
  float x, y, z, w;
};
#endif
struct P {
  int n;
  float4 c;
}; // expect: layout-mismatch

void up(const P &);
