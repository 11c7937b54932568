#include <vector>
struct View { const int *data; int size; };
__constant__ View view;
__device__ int first(const int *p) { return p[0]; }
__global__ void probe(int *out) { *out = first(view.data); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    std::vector<int> values(4, 1);
    View host;
    host.data = values.data();
    host.size = 4;
    cudaMemcpyToSymbol(view, &host, sizeof host); // expect: host-pointer
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
