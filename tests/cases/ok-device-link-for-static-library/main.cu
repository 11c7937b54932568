void run(float *out);

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    run(out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
