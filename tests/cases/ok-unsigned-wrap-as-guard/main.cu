#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__device__ int sample(const int *img, int x, int y, int w, int h)
{
    return (unsigned)x < (unsigned)w && (unsigned)y < (unsigned)h ? img[y * w + x] : 0;
}

__global__ void plusShape(const int *img, int *out, int w, int h)
{
    const int p = blockIdx.x * blockDim.x + threadIdx.x, x = p % w, y = p / w;
    if (y >= h) return;
    out[p] = sample(img, x - 1, y, w, h) + sample(img, x + 1, y, w, h) + sample(img, x, y - 1, w, h) + sample(img, x, y + 1, w, h);
}

int main()
{
    const int w = 45, h = 31;
    std::vector<int> v(w * h, 1);
    int *img, *out;
    ck(cudaMalloc(&img, v.size() * sizeof(int)));
    ck(cudaMalloc(&out, v.size() * sizeof(int)));
    ck(cudaMemcpy(img, v.data(), v.size() * sizeof(int), cudaMemcpyHostToDevice));
    plusShape<<<(w * h + 255) / 256, 256>>>(img, out, w, h);
    ck(cudaMemcpy(v.data(), out, v.size() * sizeof(int), cudaMemcpyDeviceToHost));
    return v[0] != 2 || v[1] != 3 || v[w + 1] != 4;
}
