#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void vote(int *tally, int parties, int voters)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < voters) atomicAdd(tally + v % parties, 1);
}

struct Election {
    static const int parties = 8;
    int *tally;
    Election() { ck(cudaMalloc(&tally, parties * sizeof(int))); }
    ~Election() { cudaFree(tally); }
    int hold(int voters)
    {
        ck(cudaMemset(&tally, 0, parties * sizeof(int))); // expect: pointer-address
        vote<<<(voters + 255) / 256, 256>>>(tally, parties, voters);
        int h[parties];
        ck(cudaMemcpy(h, tally, sizeof h, cudaMemcpyDeviceToHost));
        return h[0];
    }
};

int main()
{
    Election e;
    return e.hold(800) != 100 || e.hold(1600) != 200;
}
