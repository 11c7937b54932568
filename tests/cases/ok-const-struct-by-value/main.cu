const float3 UP = {0, 1, 0};

__device__ float height(float3 v) { return v.y; }
__device__ constexpr float width(const float3 &v) { return v.x; }
__device__ float depth(const float3 &v) { return v.z; }

__global__ void measure(float *out)
{
    float3 up = UP;
    *out = UP.y + height(UP) + width(UP) + depth(up);
}

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    measure<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
