// Read after the precompiled header, which is built with every option on so that more units can share it.
#pragma clang system_header

#ifdef __CUDALENS_NO_RDC__
#undef __CUDACC_RDC__
#endif
#ifdef __CUDALENS_NO_RELAXED_CONSTEXPR__
#undef __CUDACC_RELAXED_CONSTEXPR__
#endif
#ifdef __CUDALENS_NO_EXTENDED_LAMBDA__
#undef __CUDACC_EXTENDED_LAMBDA__
#endif
#undef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ __CUDALENS_ARCH_LIST__

// A host pass that poses as the device pass can use the host pass's precompiled header.
#ifdef __CUDALENS_POSE__
#define __CUDA_ARCH__ __CUDALENS_ARCH__
#endif

// The braces of a kernel template's body, in a host pass that needs no instance of it.
#ifdef __CUDALENS_HOLLOW__
#define $$ { if constexpr (false) {
#define $ }}
#endif

// sm_90a, sm_100f and their kin.
#if defined(__CUDA_ARCH__) && defined(__CUDALENS_SUFFIX__)
#define __CUDA_ARCH_FAMILY_SPECIFIC__ __CUDALENS_ARCH__
#if __CUDALENS_SUFFIX__ == 'a'
#define __CUDA_ARCH_SPECIFIC__ __CUDALENS_ARCH__
#if __CUDA_ARCH__ == 900
#define __CUDA_ARCH_FEAT_SM90_ALL 1
#elif __CUDA_ARCH__ == 1000
#define __CUDA_ARCH_FEAT_SM100_ALL 1
#elif __CUDA_ARCH__ == 1010
#define __CUDA_ARCH_FEAT_SM101_ALL 1
#elif __CUDA_ARCH__ == 1030
#define __CUDA_ARCH_FEAT_SM103_ALL 1
#elif __CUDA_ARCH__ == 1100
#define __CUDA_ARCH_FEAT_SM110_ALL 1
#elif __CUDA_ARCH__ == 1200
#define __CUDA_ARCH_FEAT_SM120_ALL 1
#elif __CUDA_ARCH__ == 1210
#define __CUDA_ARCH_FEAT_SM121_ALL 1
#endif
#endif
#endif
