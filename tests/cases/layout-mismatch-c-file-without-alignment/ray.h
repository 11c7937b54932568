#pragma once
#ifdef __CUDACC__
#define ALIGN8 __align__(8)
#else
#define ALIGN8
#endif
typedef struct ALIGN8 { float u, v; } Uv;
typedef struct { // expect: layout-mismatch
    int id;
    Uv uv;
    int depth;
} Ray;
#ifdef __cplusplus
extern "C"
#endif
void fill_ray(Ray *ray);
