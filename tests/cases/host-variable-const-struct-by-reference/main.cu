const float3 UP = {0, 1, 0};

__device__ float dot(const float3 &a, const float3 &b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

__global__ void shade(float *out, float3 normal) { *out = dot(normal, UP); } // expect: host-variable

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    shade<<<1, 1>>>(out, {0, 2, 0});
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
