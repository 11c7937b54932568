struct Totals {
    int runs;
    float sum;
};

__device__ int hits = 7;
__device__ float samples[4] = {1, 2, 3, 4};
__device__ Totals totals;

__global__ void add(const float *values, int *count, float *sum)
{
    *sum += values[0] + values[1];
    ++*count;
}

int main()
{
    cudaMemset(&hits, 0, sizeof hits); // expect: symbol-as-pointer
    add<<<1, 1>>>(samples + 2, &hits, &totals.sum); // expect: symbol-as-pointer
    int count = 0;
    Totals result = {};
    cudaMemcpyFromSymbol(&count, hits, sizeof count);
    cudaMemcpyFromSymbol(&result, totals, sizeof result);
    return count != 1 || result.sum != 7;
}
