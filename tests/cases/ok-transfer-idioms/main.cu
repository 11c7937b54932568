#include <cstddef>
#include <cstdint>
#include <vector>
struct Pair { int first; float second; };
enum Mode { OFF, ON };
__constant__ Pair pair;
__constant__ int mode;
__constant__ float line[8];
__constant__ unsigned char bytes[8];
__device__ int *table;
__device__ int mirror[2];
template <int N> void send(const float (&values)[N])
{
    if (sizeof values > sizeof line)
        return;
    cudaMemcpyToSymbol(line, values, sizeof values);
}
__global__ void probe(int *out) { *out = pair.second + mode + line[2] + bytes[1] + table[1] + mirror[1]; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    float one = 1, many[16] = {}, few[3] = {0, 0, 1};
    cudaMemcpyToSymbol(pair, &one, sizeof one, offsetof(Pair, second));
    Mode on = ON;
    cudaMemcpyToSymbol(mode, &on, sizeof on);
    send(many);
    send(few);
    std::vector<std::uint8_t> raw(8, 1);
    cudaMemcpyToSymbol(bytes, raw.data(), raw.size());
    int ones[2] = {1, 1}, *memory = ones;
    cudaMalloc(&memory, sizeof ones);
    cudaMemcpy(memory, ones, sizeof ones, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(table, &memory, sizeof(memory));
    cudaMemcpyToSymbol(mirror, memory, sizeof ones, 0, cudaMemcpyDeviceToDevice);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 6;
}
