// Read before every host unit, and as a part of the CUDA prelude: what nvcc defines for any source.
#pragma clang system_header

#ifdef __CUDALENS_NVCC__
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ __CUDALENS_MAJOR__
#define __CUDACC_VER_MINOR__ __CUDALENS_MINOR__
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDALENS_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDALENS_MINOR__
#endif
