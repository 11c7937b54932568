#include <cstdlib>
#include <vector>

struct Row {
    float cells[8];
    explicit Row(int) : cells{2} {}
};

__constant__ float weights[8];

__global__ void first(float *out) { *out = weights[0]; }

static void grow(std::vector<float> &values) { values.resize(8); }

int main()
{
    std::vector<float> resized(2), grown(2), assigned(2), listed{2, 0, 0, 0, 0, 0, 0, 0}, filled(8, 2), captured(2);
    resized.resize(8);
    grow(grown);
    assigned = listed;
    [&] { captured.resize(8); }();
    float *moved = (float *)malloc(4), *zeros = (float *)calloc(8, sizeof(float));
    moved = (float *)realloc(moved, sizeof weights);
    float(*table)[4] = new float[2][4]();
    Row *row = new Row(1), *rows = new Row[1]{Row(0)};
    const void *sources[] = {moved, row};
    cudaMemcpyToSymbol(weights, resized.data(), sizeof weights);
    cudaMemcpyToSymbol(weights, grown.data(), sizeof weights);
    cudaMemcpyToSymbol(weights, assigned.data(), sizeof weights);
    cudaMemcpyToSymbol(weights, captured.data(), sizeof weights);
    cudaMemcpyToSymbol(weights, listed.data(), sizeof weights);
    cudaMemcpyToSymbol(weights, &filled[0], sizeof weights);
    cudaMemcpyToSymbol(weights, moved, sizeof weights);
    cudaMemcpyToSymbol(weights, zeros, sizeof weights);
    cudaMemcpyToSymbol(weights, table, sizeof weights);
    cudaMemcpyToSymbol(weights, rows, sizeof weights);
    cudaMemcpyToSymbol(weights, sources[1], sizeof weights);
    float *out;
    cudaMallocHost(&out, sizeof *out);
    first<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess || *out != 2;
}
