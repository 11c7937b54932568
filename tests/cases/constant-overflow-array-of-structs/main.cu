struct Body { double mass; char kind; };
template <int N> struct Bodies { Body at[N]; };
__device__ __constant__ Bodies<5000> bodies = {{{1, 0}}}; // expect: constant-overflow
__global__ void probe(int *out) { *out = bodies.at[threadIdx.x].mass; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
