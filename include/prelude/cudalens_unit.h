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
#define __CUDA_ARCH_LIST__ __CUDALENS_ARCH__

// A host pass that poses as the device pass can use the host pass's precompiled header.
#ifdef __CUDALENS_POSE__
#define __CUDA_ARCH__ __CUDALENS_ARCH__
#endif
