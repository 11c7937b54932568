struct Counter {
    int count;
    __host__ __device__ explicit Counter(int start) : count(start) {}
};

struct Steps : Counter {
    using Counter::Counter;
};

int from_settings() { return 5; }

template <bool is_on_host> __device__ int first_step()
{
    if constexpr (is_on_host)
        return from_settings();
    else
        return 2;
}

__global__ void start(int *out) { *out = Steps(first_step<false>()).count; }

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    start<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
