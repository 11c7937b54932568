#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void rotateTiles(const float *in, float *out, int width)
{
    extern __shared__ float tile[];
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const int me = threadIdx.y * blockDim.x + threadIdx.x;
    tile[me] = in[y * width + x];
    __syncthreads();
    out[y * width + x] = tile[blockDim.x * blockDim.y - 1 - me];
}

int main()
{
    const int side = 96;
    std::vector<float> h(side * side);
    for (size_t i = 0; i < h.size(); ++i) h[i] = i;
    float *in, *out;
    ck(cudaMalloc(&in, h.size() * sizeof(float)));
    ck(cudaMalloc(&out, h.size() * sizeof(float)));
    ck(cudaMemcpy(in, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    const dim3 block(32, 32), grid(side / 32, side / 32);
    const size_t smem = block.x * sizeof(float);
    rotateTiles<<<grid, block, smem>>>(in, out, side); // expect: shared-size
    ck(cudaMemcpy(h.data(), out, h.size() * sizeof(float), cudaMemcpyDeviceToHost));
    return h[0] != 31 * side + 31;
}
