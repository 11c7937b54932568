__device__ int lowest, highest;

__global__ void search() { lowest = 1, highest = 9; }

int main()
{
    search<<<1, 1>>>();
    cudaDeviceSynchronize();
    int range[] = {lowest, highest}; // expect: host-access
    return range[1] - range[0] != 8;
}
