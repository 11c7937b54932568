#include "history.h"
#include <numeric>
#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

int main()
{
    std::vector<int> v(1 << 20);
    std::iota(v.begin(), v.end(), 0);
    History h{nullptr, (int)v.size()};
    RT(cudaMalloc(&h.slots, v.size() * sizeof(int)));
    RT(cudaMemcpy(h.slots, v.data(), v.size() * sizeof(int), cudaMemcpyHostToDevice));
    dropOldest(h);
    RT(cudaMemcpy(v.data(), h.slots, h.length * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < h.length; ++i)
        if (v[i] != i + 1) return 1;
    return 0;
}
