#pragma once
namespace {
__constant__ int factor;
}
struct Scaler {
    static void set(int value);
    __device__ int apply(int x) const { return x * factor; } // expect: unwritten-copy
};
