// The members that CUDA 13 took out of the device's properties.
#pragma clang system_header

#if __CUDALENS_MAJOR__ >= 13 && defined(__cplusplus)
#include <cuda_runtime.h>
struct __cudalens_properties : cudaDeviceProp {
  int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled;
  int singleToDoublePrecisionPerfRatio, maxTexture1DLinear, cooperativeMultiDeviceLaunch;
};
#define cudaDeviceProp __cudalens_properties
#endif
