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
    CUresult found = cuModuleGetFunction(&kernel, module, "step");
    CUresult located = cuModuleGetGlobal(&address, &size, module, "gian"); // expect: module-name
    return found != CUDA_SUCCESS || located != CUDA_SUCCESS;
}
