__constant__ unsigned char pad[1] = {1};
__constant__ unsigned char key[8] = {0, 0, 0, 0, 1, 0, 0, 0};
__device__ int word(const unsigned char *bytes, int i) { return reinterpret_cast<const int *>(bytes)[i]; }
__global__ void probe(int *out) { *out = word(key, pad[threadIdx.x]); } // expect: misaligned-access

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
