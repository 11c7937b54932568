struct State { int step; };
__constant__ State state = {0};
__device__ void begin(State &s) { s.step = 1; }
__global__ void start() { begin(state); } // expect: constant-write
__global__ void probe(int *out) { *out = state.step; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    start<<<1, 1>>>();
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
