#include <cstdlib>
__global__ void mark(int *flag) { *flag = 1; }
int main() {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    int *flag;
    if (properties.pageableMemoryAccess) flag = (int *)malloc(sizeof(int));
    else cudaMallocHost(&flag, sizeof(int));
    mark<<<1, 1>>>(flag);
    cudaDeviceSynchronize();
    return *flag != 1;
}
