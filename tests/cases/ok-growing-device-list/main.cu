#include <algorithm>
#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void stamp(int *at, int count, int value) { if (threadIdx.x < count) at[threadIdx.x] = value; }

class List {
    int *items = nullptr;
    size_t used = 0, room = 0;
    void reserve(size_t want)
    {
        if (want <= room) return;
        room = std::max(want, 2 * room);
        int *bigger;
        ck(cudaMalloc(&bigger, room * sizeof(int)));
        if (used) ck(cudaMemcpy(bigger, items, used * sizeof(int), cudaMemcpyDeviceToDevice));
        std::swap(items, bigger);
        ck(cudaFree(bigger));
    }
public:
    ~List() { cudaFree(items); }
    void append(int count, int value) { reserve(used + count); stamp<<<1, 64>>>(items + used, count, value); used += count; }
    std::vector<int> read() const
    {
        std::vector<int> v(used);
        ck(cudaMemcpy(v.data(), items, used * sizeof(int), cudaMemcpyDeviceToHost));
        return v;
    }
};

int main()
{
    List list;
    for (int round = 1; round <= 5; ++round) list.append(10 * round, round);
    auto v = list.read();
    return !(v.size() == 150 && v[0] == 1 && v[149] == 5);
}
