#pragma once

struct
#ifdef __CUDACC__
    __align__(16)
#endif
    Vector {
    float x, y, z;
};

struct Body { // expect: layout-mismatch
    int id;
    Vector position;
};

void run(const Body &body, float *out);
