__constant__ float gain;

__global__ void load(float *out) { asm("ld.const.f32 %0, [gain];" : "=f"(out[0])); }

__global__ void fixed(float *out)
{
    float gain = 3;
    out[1] = gain;
}

int main()
{
    float host = 2, *out;
    cudaMallocHost(&out, 2 * sizeof *out);
    cudaMemcpyToSymbol(gain, &host, sizeof host);
    load<<<1, 1>>>(out);
    fixed<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || out[0] != 2 || out[1] != 3;
}
