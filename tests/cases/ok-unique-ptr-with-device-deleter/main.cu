#include <memory>

struct Cell {
    float value;
};

template <> struct std::default_delete<Cell[]> {
    void operator()(Cell *cells) const { cudaFree(cells); }
};

__device__ Cell *cells;

__global__ void fill(float *out) { *out = cells[0].value = 2; }

int main()
{
    Cell *allocated;
    float *out;
    cudaMalloc(&allocated, sizeof(Cell));
    cudaMallocHost(&out, sizeof *out);
    std::unique_ptr<Cell[]> owner(allocated);
    Cell *pointer = owner.get();
    cudaMemcpyToSymbol(cells, &pointer, sizeof pointer);
    fill<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
