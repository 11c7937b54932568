#define DIMENSIONS 2

__constant__ int extents[DIMENSIONS] = {3, 4};
__device__ int device_margin = 1;

__host__ __device__ int margin(bool is_on_device) { return is_on_device ? device_margin : 1; }

__global__ void count(int *cells, int dimensions)
{
    *cells = extents[0] * extents[1] + margin(true);
    if (dimensions == 3)
        *cells *= extents[2];
}

int main()
{
    int *cells;
    cudaMallocHost(&cells, sizeof *cells);
    count<<<1, 1>>>(cells, DIMENSIONS);
    return cudaDeviceSynchronize() != cudaSuccess || *cells != 12 + margin(false);
}
