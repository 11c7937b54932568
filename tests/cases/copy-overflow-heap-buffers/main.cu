#include <cstdlib>
#include <vector>

__device__ float sums[64];

__global__ void fill() { sums[threadIdx.x] = 1; }

int main()
{
    fill<<<1, 64>>>();
    int count = 16;
    float *plain = (float *)malloc(64), *made = new float[count];
    std::vector<float> values(count), neighbour(count);
    cudaMemcpyFromSymbol(plain, sums, sizeof sums); // expect: copy-overflow
    cudaMemcpyFromSymbol(made, sums, sizeof sums); // expect: copy-overflow
    cudaMemcpyFromSymbol(values.data(), sums, sizeof sums); // expect: copy-overflow
    return neighbour[0] != 0;
}
