struct ByAddress {
    const void *symbol;
    float value;
};

struct ByReference {
    const float &symbol;
};

struct ByConstructor {
    const void *symbol;
    ByConstructor(float &variable) : symbol(&variable) {}
};

__constant__ float first, second[1], third, fourth, fifth;

__global__ void sum(float *out) { *out = first + second[0] + third + fourth + fifth; }

int main()
{
    float one = 1, *out;
    ByAddress settings[] = {{.symbol = &first, .value = 1}, {.symbol = second, .value = 1}};
    ByReference referred = {third};
    ByConstructor made[] = {fourth};
    float &same{fifth};
    cudaMemcpyToSymbol(same, &one, sizeof one);
    for (ByAddress setting : settings)
        cudaMemcpyToSymbol(setting.symbol, &setting.value, sizeof(float));
    cudaMemcpyToSymbol(referred.symbol, &one, sizeof one);
    cudaMemcpyToSymbol(made[0].symbol, &one, sizeof one);
    cudaMallocHost(&out, sizeof *out);
    sum<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 5;
}
