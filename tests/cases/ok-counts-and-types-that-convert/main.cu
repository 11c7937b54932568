template <class T> struct Box {
    T value;
};

__constant__ float weights[8];
__constant__ Box<float[4]> boxed;

__global__ void first(float *out) { *out = weights[0] + boxed.value[0]; }

int main()
{
    float host[8] = {2}, *out;
    int flags = 1036;
    bool is_wanted = flags;
    unsigned char low = flags, sum = flags + 8;
    cudaMemcpyToSymbol(weights, host, is_wanted * sizeof weights);
    cudaMemcpyToSymbol(weights, host, low);
    cudaMemcpyToSymbol(weights, host, sum);
    cudaMemcpyToSymbol(weights, host, (unsigned char)flags);
    Box<float4> vector = {{1, 0, 0, 0}};
    cudaMemcpyToSymbol(boxed, &vector, sizeof vector);
    cudaMallocHost(&out, sizeof *out);
    first<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess || *out != 3;
}
