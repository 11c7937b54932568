__global__ void mark(int *out) { *out = 1; }

static dim3 tunable(64, 64);

int main(int count, char **)
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    dim3 either, later, halved, replaced;
    if (count > 1)
        either.x = 64;
    else
        either.y = 64;
    mark<<<1, either>>>(out);
    later.x = 64;
    mark<<<1, later>>>(out);
    later.y = 64;
    halved.x = 2048;
    halved.x /= 2;
    mark<<<1, halved>>>(out);
    replaced.x = 2048;
    replaced = dim3(32);
    mark<<<1, replaced>>>(out);
    tunable.y = 4;
    mark<<<1, tunable>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess || *out != 1;
}
