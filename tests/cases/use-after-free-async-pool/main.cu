#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void checker(int *board) { board[threadIdx.y * 8 + threadIdx.x] = (threadIdx.x + threadIdx.y) & 1; }

class Session {
    cudaStream_t s_;
public:
    Session() { ck(cudaStreamCreate(&s_)); }
    ~Session() { cudaStreamDestroy(s_); }
    std::vector<int> board()
    {
        std::vector<int> h(64);
        int *d;
        ck(cudaMallocAsync(&d, 64 * sizeof(int), s_));
        checker<<<1, dim3(8, 8), 0, s_>>>(d);
        ck(cudaFreeAsync(d, s_));
        ck(cudaMemcpyAsync(h.data(), d, 64 * sizeof(int), cudaMemcpyDeviceToHost, s_)); // expect: use-after-free
        ck(cudaStreamSynchronize(s_));
        return h;
    }
};

int main()
{
    const auto b = Session().board();
    return b[0] != 0 || b[1] != 1 || b[8] != 1;
}
