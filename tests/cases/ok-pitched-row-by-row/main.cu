#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void addFirstRow(double *m, size_t ld, int w)
{
    const int x = threadIdx.x, y = blockIdx.x + 1;
    if (x < w) m[y * ld + x] += m[x];
}

int main()
{
    const int w = 23, h = 9;
    double *m;
    size_t pitch;
    SAFE(cudaMallocPitch(&m, &pitch, w * sizeof(double), h));
    for (int y = 0; y < h; ++y) {
        const std::vector<double> row(w, y + 1.0);
        SAFE(cudaMemcpy(reinterpret_cast<char *>(m) + y * pitch, row.data(), w * sizeof(double), cudaMemcpyHostToDevice));
    }
    addFirstRow<<<h - 1, 32>>>(m, pitch / sizeof *m, w);
    double out[h][w];
    SAFE(cudaMemcpy2D(out, sizeof out[0], m, pitch, sizeof out[0], h, cudaMemcpyDeviceToHost));
    SAFE(cudaFree(m));
    return out[8][22] != 10.0;
}
