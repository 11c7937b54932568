#pragma once
extern "C" { extern __constant__ int base; }
constexpr __device__ int width = 4;
__device__ int later(int x);
template <class T> struct Counter { static __device__ T get(); };
template <class T> __device__ T Counter<T>::get() { return T(); }
