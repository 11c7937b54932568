#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct View {
    float *base;
    size_t pitch;
    int w, h;
    __device__ float &operator()(int x, int y) const
    {
        return base[y * pitch + x]; // expect: pitch-mismatch
    }
};

__global__ void gradientFill(View v)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < v.w && y < v.h) v(x, y) = x + y;
}

int main()
{
    View v{nullptr, 0, 300, 200};
    ck(cudaMallocPitch(&v.base, &v.pitch, v.w * sizeof(float), v.h));
    gradientFill<<<dim3(19, 13), dim3(16, 16)>>>(v);
    std::vector<float> img(v.w * v.h);
    ck(cudaMemcpy2D(img.data(), v.w * sizeof(float), v.base, v.pitch, v.w * sizeof(float), v.h, cudaMemcpyDeviceToHost));
    ck(cudaFree(v.base));
    return img.back() != 498.0f;
}
