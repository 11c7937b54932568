#include <string>

__constant__ float gain;
__constant__ float bias = 0;

static const char *const GAIN = "gain";

__global__ void report(float *out) { *out = gain + bias; }

int main()
{
    float host = 1, *out;
    cudaMallocHost(&out, sizeof *out);
    cudaMemcpyToSymbol(GAIN, &host, sizeof host); // expect: symbol-string
    std::string name = "bias";
    cudaMemcpyToSymbol(name.c_str(), &host, sizeof host); // expect: symbol-string
    report<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
