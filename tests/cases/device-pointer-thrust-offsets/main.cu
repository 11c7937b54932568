#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <cstdio>

__global__ void degrees(int *deg, int nodes)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < nodes) deg[v] = 1 + (v & 1);
}

class Graph {
    thrust::device_vector<int> offsets;
    int nodes;
public:
    explicit Graph(int n) : offsets(n + 1, 0), nodes(n) {}
    int *raw() { return thrust::raw_pointer_cast(offsets.data()); }
    void build()
    {
        degrees<<<(nodes + 127) / 128, 128>>>(raw(), nodes);
        thrust::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
    }
    int edges()
    {
        cudaDeviceSynchronize();
        return raw()[nodes]; // expect: device-pointer
    }
};

int main()
{
    Graph g(1000);
    g.build();
    int m = g.edges();
    printf("%d edges\n", m);
    return m != 1500;
}
