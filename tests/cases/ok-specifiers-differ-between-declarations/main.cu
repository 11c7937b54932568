struct Ray {
    float length;
    __device__ float half() const;
    __host__ __device__ float twice() const;
    float thrice() const;
};

float Ray::half() const { return length / 2; }
float Ray::twice() const { return length * 2; }
__device__ float Ray::thrice() const { return length * 3; }

float square(float x);
__host__ __device__ float square(float x) { return x * x; }

template <class T> __host__ __device__ T same(T x) { return x; }
template <> __device__ int same<int>(int x) { return x; }

__global__ void measure(Ray ray, float *out)
{
#pragma unroll
    if (ray.length > 0)
        *out = ray.half() + ray.twice() + ray.thrice() + square(ray.length) + same(1);
}

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    measure<<<1, 1>>>(Ray{2}, out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 16;
}
