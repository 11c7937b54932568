__constant__ float weights[4];

__global__ void first(float *out) { *out = weights[0]; }

static void launch_if_it_fits(float *out)
{
    dim3 block(64, 64);
    if (block.x * block.y > 1024)
        return;
    first<<<1, block>>>(out);
}

int main()
{
    float host[8] = {2}, *out;
    cudaMallocHost(&out, sizeof *out);
    int count = 8, threads = 2048;
    size_t bytes = count * sizeof(float);
    bool fits = count <= 4;
    if (fits)
        cudaMemcpyToSymbol(weights, host, bytes);
    else
        cudaMemcpyToSymbol(weights, host, sizeof weights);
    if (threads <= 1024)
        first<<<1, threads>>>(out);
    else
        first<<<2, 1024>>>(out);
    launch_if_it_fits(out);
    return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess || *out != 2;
}
