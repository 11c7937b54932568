#pragma once

template <class T> struct Range { // expect: layout-mismatch
#ifdef WIDE
    T margin;
#endif
    T first, last;
};

__global__ void step(const Range<float> *range, float *out);
