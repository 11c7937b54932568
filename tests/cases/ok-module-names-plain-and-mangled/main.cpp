#include <cuda.h>

int main()
{
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr address;
    size_t size;
    cuInit(0);
    cuDevicePrimaryCtxRetain(&context, 0);
    cuCtxSetCurrent(context);
    cuModuleLoad(&module, "steps.ptx");
    CUresult found = cuModuleGetFunction(&kernel, module, "_Z4stepPf");
    CUresult located = cuModuleGetGlobal(&address, &size, module, "gain");
    return found != CUDA_SUCCESS || located != CUDA_SUCCESS;
}
