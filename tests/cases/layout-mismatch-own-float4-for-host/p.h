#pragma once
#ifdef __CUDACC__
#include <vector_types.h>
#else
struct float4 {
  float x, y, z, w;
};
#endif
struct P { // expect: layout-mismatch
  int n;
  float4 c;
};

float up(const P &);
