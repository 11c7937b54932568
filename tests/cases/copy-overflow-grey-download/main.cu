#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Picture {
    int w, h, channels;
    std::vector<unsigned char> px;
    Picture(int w, int h, int c) : w(w), h(h), channels(c), px(w * h * c, 90) {}
    size_t bytes() const { return px.size(); }
};

__global__ void toGrey(const unsigned char *rgb, unsigned char *grey, int count)
{
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p < count) grey[p] = (rgb[3 * p] + rgb[3 * p + 1] + rgb[3 * p + 2]) / 3;
}

int main()
{
    Picture colour(200, 100, 3), grey(200, 100, 1);
    colour.px[0] = 120;
    unsigned char *in, *out;
    ck(cudaMalloc(&in, colour.bytes()));
    ck(cudaMalloc(&out, grey.bytes()));
    ck(cudaMemcpy(in, colour.px.data(), colour.bytes(), cudaMemcpyHostToDevice));
    toGrey<<<(20000 + 255) / 256, 256>>>(in, out, grey.w * grey.h);
    ck(cudaMemcpy(grey.px.data(), out, colour.bytes(), cudaMemcpyDeviceToHost)); // expect: copy-overflow
    return grey.px[0] != 100;
}
