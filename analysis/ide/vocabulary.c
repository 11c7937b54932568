#include "analysis/ide/vocabulary.h"

#include "base/strings.h"

#include <string.h>

static const struct {
  const char *word, *meaning;
} cuda_keywords[] = {
    {"__global__",
     "A kernel: it runs on the GPU, once for each thread, and is launched with <<<grid, block>>>."},
    {"__device__", "On a function: it runs on the GPU. On a variable: it lives in the GPU's global memory, "
                   "and the host reaches it with cudaMemcpyToSymbol."},
    {"__host__", "The function runs on the CPU. Together with __device__, it is compiled for both."},
    {"__constant__", "The variable lives in the GPU's 64 KiB of cached, read-only memory. The host sets it "
                     "with cudaMemcpyToSymbol."},
    {"__shared__", "Each block of threads has its own copy of the variable, in fast on-chip memory, for as "
                   "long as the block runs."},
    {"__managed__", "Host and device both use the variable directly, and the driver moves it between them."},
    {"__align__", "Places the variable or type at an address that is a multiple of this many bytes."},
    {"__launch_bounds__",
     "Promises the most threads in a block, and optionally asks for the fewest blocks on a multiprocessor."},
    {"__forceinline__", "The function is always inlined."},
    {"__noinline__", "The function is not inlined."},
    {"__restrict__", "Promises that no other pointer reaches the same memory."},
    {"__grid_constant__", "All threads share this const kernel parameter, with no copy for each."},
};

const char *keyword_meaning(const char *word) {
  for (size_t i = 0; i < COUNT_OF(cuda_keywords); i++)
    if (string_equal(word, cuda_keywords[i].word))
      return cuda_keywords[i].meaning;
  return NULL;
}

Strings language_keywords(Arena *arena) {
  Strings words = strings_split(arena,
                                "alignas alignof and asm auto bool break case catch char class const "
                                "const_cast constexpr continue decltype default "
                                "delete do double dynamic_cast else enum explicit extern false float for "
                                "friend goto if inline int long mutable "
                                "namespace new noexcept not nullptr operator or private protected public "
                                "register reinterpret_cast return short signed "
                                "sizeof static static_assert static_cast struct switch template this "
                                "thread_local throw true try typedef typeid typename "
                                "union unsigned using virtual void volatile wchar_t while xor",
                                " ");
  for (size_t i = 0; i < COUNT_OF(cuda_keywords); i++)
    PUSH(arena, words, cuda_keywords[i].word);
  return words;
}

bool is_everyday_name(const char *name) {
  return is_word_in(name, "threadIdx blockIdx blockDim gridDim warpSize dim3 __syncthreads __syncwarp "
                          "__threadfence __shfl_sync __shfl_down_sync "
                          "__shfl_up_sync __shfl_xor_sync __ballot_sync __ldg atomicAdd atomicCAS atomicExch "
                          "atomicMin atomicMax min max sqrtf "
                          "printf size_t float2 float3 float4 make_float3 make_float4 cudaMalloc cudaFree "
                          "cudaMemcpy cudaMemset cudaMemcpyToSymbol "
                          "cudaMemcpyFromSymbol cudaMemcpyHostToDevice cudaMemcpyDeviceToHost "
                          "cudaDeviceSynchronize cudaGetLastError cudaSuccess");
}
