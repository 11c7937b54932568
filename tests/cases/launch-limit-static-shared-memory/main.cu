__device__ float smoothed(float x)
{
    __shared__ float halo[4097];
    halo[threadIdx.x] = x;
    __syncthreads();
    return halo[blockIdx.x];
}

__global__ void blur(float *out)
{
    __shared__ float tile[8192]; // expect: launch-limit
    __shared__ float spare[8192];
    tile[threadIdx.x] = 1.0f;
    __syncthreads();
    *out = smoothed(tile[blockIdx.x]);
}

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    blur<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
