// Read before every CUDA unit: makes clang speak nvcc's dialect, and leaves marks that libclang can see.
#pragma clang system_header

#include <__clang_cuda_runtime_wrapper.h>

#undef __CUDACC__
#define __CUDACC__ 1

// clang drops or hides these attributes, so each also leaves an annotation.
#undef __constant__
#define __constant__ __attribute__((constant, annotate("cudalens.constant")))
#undef __managed__
#define __managed__ __attribute__((device, annotate("cudalens.managed")))
#undef __align__
#define __align__(...) __attribute__((aligned(__VA_ARGS__), annotate("cudalens.align", __VA_ARGS__)))
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((annotate("cudalens.launch_bounds", __VA_ARGS__)))
