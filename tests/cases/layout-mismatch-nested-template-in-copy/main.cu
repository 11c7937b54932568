#ifdef __CUDA_ARCH__
typedef int index_t;
#else
typedef long long index_t;
#endif
template <class T> struct Slot { index_t index; T value; };
struct Bucket { Slot<int> slot; }; // expect: layout-mismatch
__global__ void probe(const Bucket *bucket, int *out) { *out = bucket->slot.value; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Bucket host = {{0, 1}}, *device;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
    probe<<<1, 1>>>(device, out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
