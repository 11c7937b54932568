#ifndef LUT_H
#define LUT_H
#ifdef __cplusplus
extern "C" {
#endif
enum { LUT_SIZE = 3 };

__device__ __align__(16) unsigned lut[LUT_SIZE] = { // expect: header-definition

    1, // one
    2,
    3,
};
unsigned pick(int i);
#ifdef __cplusplus
}
#endif
#endif
