#include "ray.h"
__global__ void probe(Ray ray, int *out) { *out = ray.depth; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Ray ray = {};
    fill_ray(&ray);
    probe<<<1, 1>>>(ray, out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
