typedef float (*Op)(float);

__device__ float halve(float x) { return x / 2; }
__device__ Op chosen = halve;

Op fetch()
{
    Op op;
    cudaMemcpyFromSymbol(&op, chosen, sizeof op);
    return op;
}
