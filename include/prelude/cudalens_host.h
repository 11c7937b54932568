// Read before every host unit, and as a part of the CUDA prelude: what nvcc defines for any source.
#pragma clang system_header

// Code that sees GCC's identity may use GCC's names for these.
#define __builtin_ia32_sbb_u32 __builtin_ia32_subborrow_u32
#define __builtin_ia32_sbb_u64 __builtin_ia32_subborrow_u64

#ifdef __CUDALENS_NVCC__
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ __CUDALENS_MAJOR__
#define __CUDACC_VER_MINOR__ __CUDALENS_MINOR__
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDALENS_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDALENS_MINOR__
#endif
