// What nvcc has built in and clang lacks. Declarations are enough, since nothing is compiled.
#pragma clang system_header

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

// nvcc's min and max take mixed types, on both sides.
#define __CUDALENS_MIN_MAX(Result, A, B)                                                                     \
  __CUDALENS_SIDE Result min(A a, B b);                                                                      \
  __CUDALENS_SIDE Result max(A a, B b);
#define __CUDALENS_MIXED(Narrow, Wide)                                                                       \
  __CUDALENS_MIN_MAX(Narrow, Narrow, Narrow)                                                                 \
  __CUDALENS_MIN_MAX(Wide, Wide, Wide)                                                                       \
  __CUDALENS_MIN_MAX(Wide, Narrow, Wide)                                                                     \
  __CUDALENS_MIN_MAX(Wide, Wide, Narrow)
#define __CUDALENS_ALL_MIN_MAX                                                                               \
  __CUDALENS_MIXED(int, unsigned)                                                                            \
  __CUDALENS_MIXED(long, unsigned long)                                                                      \
  __CUDALENS_MIXED(long long, unsigned long long)                                                            \
  __CUDALENS_MIXED(float, double)
#define __CUDALENS_SIDE __device__
__CUDALENS_ALL_MIN_MAX
#undef __CUDALENS_SIDE
#define __CUDALENS_SIDE __host__
__CUDALENS_ALL_MIN_MAX

/// Waits until every thread of the block has come here.
extern "C" __device__ void __syncthreads(void);

// Loads and stores with a cache hint. As templates they yield to the overloads that clang has.
template <class T> __device__ T __ldg(const T *address);
template <class T> __device__ T __ldca(const T *address);
template <class T> __device__ T __ldcg(const T *address);
template <class T> __device__ T __ldcs(const T *address);
template <class T> __device__ T __ldcv(const T *address);
template <class T> __device__ T __ldlu(const T *address);
template <class T, class Value> __device__ void __stwb(T *address, Value value);
template <class T, class Value> __device__ void __stcg(T *address, Value value);
template <class T, class Value> __device__ void __stcs(T *address, Value value);
template <class T, class Value> __device__ void __stwt(T *address, Value value);

__device__ float2 atomicAdd(float2 *address, float2 value);
__device__ float4 atomicAdd(float4 *address, float4 value);
__device__ float __tanhf(float x);

// Atomics on any 16 bytes, from sm_90.
template <class T, bool Fits = sizeof(T) == 16> struct __cudalens_wide {};
template <class T> struct __cudalens_wide<T, true> {
  typedef T type;
};
#define __CUDALENS_WIDE(scope)                                                                               \
  template <class T> __device__ typename __cudalens_wide<T>::type atomicExch##scope(T *address, T value);    \
  template <class T> __device__ typename __cudalens_wide<T>::type atomicCAS##scope(T *address, T expected, T value);
__CUDALENS_WIDE() __CUDALENS_WIDE(_block) __CUDALENS_WIDE(_system)

__device__ void *__nv_aligned_device_malloc(size_t size, size_t alignment);

// Arithmetic on pairs, from sm_100.
#define __CUDALENS_PAIRS(rounding)                                                                           \
  __device__ float2 __fadd2_##rounding(float2 x, float2 y);                                                  \
  __device__ float2 __fmul2_##rounding(float2 x, float2 y);                                                  \
  __device__ float2 __ffma2_##rounding(float2 x, float2 y, float2 z);
__CUDALENS_PAIRS(rn) __CUDALENS_PAIRS(rz) __CUDALENS_PAIRS(rd) __CUDALENS_PAIRS(ru)

// The built-in atomics, from CUDA 12.8.
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL,
       __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE,
       __NV_THREAD_SCOPE_SYSTEM };
#define __CUDALENS_ATOMIC(Result, name) template <class T, class... Rest> __device__ Result __nv_atomic_##name(T *address, Rest... rest);
#define __CUDALENS_UPDATE(name) __CUDALENS_ATOMIC(void, name) __CUDALENS_ATOMIC(T, fetch_##name)
__CUDALENS_UPDATE(add) __CUDALENS_UPDATE(sub) __CUDALENS_UPDATE(and) __CUDALENS_UPDATE(or)
__CUDALENS_UPDATE(xor) __CUDALENS_UPDATE(min) __CUDALENS_UPDATE(max)
__CUDALENS_ATOMIC(void, load) __CUDALENS_ATOMIC(T, load_n)
__CUDALENS_ATOMIC(void, store) __CUDALENS_ATOMIC(void, store_n)
__CUDALENS_ATOMIC(void, exchange) __CUDALENS_ATOMIC(T, exchange_n)
__CUDALENS_ATOMIC(bool, compare_exchange) __CUDALENS_ATOMIC(bool, compare_exchange_n)
__device__ void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM);
