__global__ void step(float *out) { *out = 1.0f; }

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    step<<<1, 1>>>(out);
    cudaThreadSynchronize(); // expect: removed-api
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
