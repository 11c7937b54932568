#include <typeinfo>
template <class Real> void upload(const void *table) {
    Real *device;
    cudaMalloc(&device, 64 * sizeof(Real));
    if (typeid(Real) == typeid(float)) cudaMemcpy(device, table, 64 * sizeof(float), cudaMemcpyHostToDevice);
    else cudaMemcpy(device, table, 64 * sizeof(double), cudaMemcpyHostToDevice);
    cudaFree(device);
}
template void upload<float>(const void *);
