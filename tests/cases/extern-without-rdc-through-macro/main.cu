#define SHARED_CONSTANT(type, name) extern __constant__ type name
SHARED_CONSTANT(int, steps); // expect: extern-without-rdc
template <int N> __device__ int scaled() { return N * steps; }
void touch();
__global__ void probe(int *out) { *out = scaled<1>(); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    touch();
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
