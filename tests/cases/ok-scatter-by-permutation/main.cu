#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/reverse.h>

struct Particle { float x, kick; };

__global__ void applyKicks(Particle *p, const int *order, int n)
{
    const int slot = blockIdx.x * blockDim.x + threadIdx.x;
    if (slot >= n) return;
    Particle &target = p[order[slot]];
    target.x += target.kick * slot;
}

int main()
{
    const int n = 777;
    thrust::device_vector<Particle> p(n, Particle{1.0f, 2.0f});
    thrust::device_vector<int> order(n);
    thrust::sequence(order.begin(), order.end());
    thrust::reverse(order.begin(), order.end());
    applyKicks<<<(n + 95) / 96, 96>>>(p.data().get(), order.data().get(), n);
    const Particle first = p[0], last = p[n - 1];
    return first.x != 1.0f + 2.0f * (n - 1) || last.x != 1.0f;
}
