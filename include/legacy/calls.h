// Calls that are gone, and older forms of those that took on other parameters.
#pragma clang system_header

#ifdef __cplusplus
#include <cuda.h>
#include <cuda_runtime.h>

#if __CUDALENS_MAJOR__ >= 13
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(int limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, int limit);
cudaError_t cudaThreadSetCacheConfig(int preference);
cudaError_t cudaSetDoubleForDevice(double *value);
cudaError_t cudaSetDoubleForHost(double *value);
#ifndef __CUDALENS_EMBEDDED__
cudaError_t cudaMemAdvise(const void *memory, size_t count, cudaMemoryAdvise advice, int device);
cudaError_t cudaMemPrefetchAsync(const void *memory, size_t count, int device, cudaStream_t stream = 0);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t count);
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count);
cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *before, size_t count,
                             cudaGraphNodeParams *parameters);
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes, size_t count, unsigned flags = 0);
cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, cudaStreamCaptureStatus *status, unsigned long long *id = 0,
                                        cudaGraph_t *graph = 0, const cudaGraphNode_t **nodes = 0, size_t *count = 0);
CUresult cuCtxCreate_v4(CUcontext *context, unsigned flags, CUdevice device);
#endif
#endif

#ifndef __CUDALENS_EMBEDDED__
CUresult cuMemGetInfo_v2(unsigned *free, unsigned *total);
#endif
#endif
