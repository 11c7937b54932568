#include <thrust/device_vector.h>
#include <thrust/reduce.h>

__global__ void countMatches(const char *dna, int n, char base, int *perBlock)
{
    __shared__ int matches;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && dna[i] == base)
        atomicAdd(&matches, 1); // expect: unwritten-shared
    __syncthreads();
    if (threadIdx.x == 0) perBlock[blockIdx.x] = matches;
}

int countBase(const thrust::device_vector<char> &dna, char base)
{
    const int n = dna.size(), blocks = (n + 511) / 512;
    thrust::device_vector<int> perBlock(blocks);
    countMatches<<<blocks, 512>>>(dna.data().get(), n, base, perBlock.data().get());
    return thrust::reduce(perBlock.begin(), perBlock.end());
}

int main()
{
    thrust::device_vector<char> dna(1000000, 'G');
    return countBase(dna, 'G') != 1000000;
}
