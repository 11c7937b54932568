#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/atomic>
#include <mma.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <cooperative_groups/reduce.h>

struct P {
  int a[4];
};

__device__ cuda::atomic<int, cuda::thread_scope_device> hits{0};

__global__ void __maxnreg__(32) g(const __grid_constant__ P p, int *o) {
  __builtin_assume(p.a[0] > 0);
  hits++;
  *o = __isGridConstant(&p) + __nv_atomic_load_n(o, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE) +
       __vimax3_s32(1, 2, 3) + __dp4a(1, 2, 3);
  __nanosleep(1);
}

__noinline__ __device__ int f() { return 1; }

__inline_hint__ __device__ int h() { return 2; }

int main() {}
