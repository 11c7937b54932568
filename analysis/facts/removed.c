#include "analysis/facts/removed.h"

#include "analysis/facts/facts.h"
#include "base/strings.h"

static const RemovedName removed[] = {
    {"__shfl __shfl_up __shfl_down __shfl_xor __any __all __ballot", NULL, NULL, 0, 70,
     "its _sync form, which takes a mask"},
    {"texture textureReference surface surfaceReference cudaBindTexture cudaBindTexture2D "
     "cudaBindTextureToArray "
     "cudaBindTextureToMipmappedArray cudaBindSurfaceToArray cudaUnbindTexture cudaGetTextureReference",
     "textures.h", NULL, 12000, 0, "a texture or surface object"},
    {"clockRate memoryClockRate computeMode deviceOverlap kernelExecTimeoutEnabled "
     "singleToDoublePrecisionPerfRatio "
     "maxTexture1DLinear cooperativeMultiDeviceLaunch",
     "properties.h", "cudaDeviceProp", 13000, 0, "cudaDeviceGetAttribute"},
    {"cudaThreadSynchronize cudaThreadExit cudaThreadSetLimit cudaThreadGetLimit cudaThreadSetCacheConfig",
     "calls.h", NULL, 13000, 0, "its cudaDevice form"},
    {"cudaSetDoubleForDevice cudaSetDoubleForHost", "calls.h", NULL, 13000, 0, "the double as it is"},
    {"cudaMemAdvise cudaMemPrefetchAsync", "calls.h", NULL, 13000, 0,
     "the form that takes a cudaMemLocation"},
    {"cudaGraphAddDependencies cudaGraphGetEdges cudaGraphAddNode cudaStreamUpdateCaptureDependencies "
     "cudaStreamGetCaptureInfo_v2",
     "calls.h", NULL, 13000, 0, "the form that takes edge data"},
    {"cuCtxCreate_v4", "calls.h", NULL, 13000, 0,
     "the form that takes a CUctxCreateParams, which may be null"},
    {"cuMemGetInfo_v2", "calls.h", NULL, 3020, 0, "the form that takes size_t"},
    {"identity unary_function binary_function", "thrust.h", "thrust", 13000, 0,
     "cuda::std::identity, or no base class"},
    {"Sum Difference Max Min Equality LaneId CTA_SYNC", "thrust.h", "cub", 13000, 0,
     "its counterpart in libcu++"},
};

const RemovedName *removed_name_find(const char *name) {
  for (size_t i = 0; i < COUNT_OF(removed); i++)
    if (is_word_in(name, removed[i].names))
      return &removed[i];
  return NULL;
}

Strings legacy_headers_in_use(Arena *arena, const Facts *facts) {
  Strings headers = {0};
  EACH (remark, facts->remarks) {
    const RemovedName *name = remark.kind == REMARK_REMOVED_NAME ? removed_name_find(remark.name) : NULL;
    if (name && name->header)
      strings_add(arena, &headers, name->header);
  }
  SORT(headers, strings_compare);
  return headers;
}
