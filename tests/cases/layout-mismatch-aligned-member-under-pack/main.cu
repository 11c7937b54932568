#pragma pack(push, 4)
struct Sample { // expect: layout-mismatch
    int id;
    int __align__(16) value;
};
#pragma pack(pop)
__constant__ Sample sample;
__global__ void probe(int *out) { *out = sample.value; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Sample host = {7, 1};
    cudaMemcpyToSymbol(sample, &host, sizeof host);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
