struct Colour {
    float red;
    __device__ Colour() = default;
    __device__ Colour(const Colour &) = default;
};

struct Pixel {
    Colour colour;
};

struct Depth {
    float value;
    __host__ Depth() = default;
    __host__ ~Depth() = default;
};

__global__ void shade(Colour colour, float *out)
{
    Depth depth;
    depth.value = colour.red;
    *out = depth.value;
}

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    Pixel pixel;
    pixel.colour.red = 2;
    Colour copy = pixel.colour;
    shade<<<1, 1>>>(copy, out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
