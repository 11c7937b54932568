typedef float (*Op)(float);
Op fetch();

__global__ void apply(Op op, float *out) { *out = op(2.0f); } // expect: cross-module-pointer

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    apply<<<1, 1>>>(fetch(), out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
