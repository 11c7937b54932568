#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Clip {
    unsigned char *data;
    int frames, frameBytes;
};

__global__ void stampFrames(Clip clip)
{
    const int frame = blockIdx.x;
    const long long start = frame * clip.frameBytes; // expect: index-overflow
    clip.data[start + threadIdx.x] = frame % 251;
}

int main()
{
    Clip clip{nullptr, 400, 1920 * 1080 * 4};
    ck(cudaMalloc(&clip.data, static_cast<size_t>(clip.frames) * clip.frameBytes));
    stampFrames<<<clip.frames, 64>>>(clip);
    unsigned char tag;
    ck(cudaMemcpy(&tag, clip.data + 399LL * clip.frameBytes, 1, cudaMemcpyDeviceToHost));
    ck(cudaFree(clip.data));
    return tag != 399 % 251;
}
