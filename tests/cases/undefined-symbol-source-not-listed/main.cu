extern __constant__ float gain; // expect: undefined-symbol

__global__ void report(float *out) { *out = gain; }

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    report<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
