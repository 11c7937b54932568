#include <cstdio>
#include <cstdlib>
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}

struct Mesh {
    int faces;
    float *area;
    float *pressure;
};

__global__ void load(const Mesh *m, float *force)
{
    int f = blockIdx.x * blockDim.x + threadIdx.x;
    if (f < m->faces) force[f] = m->area[f] * m->pressure[f];
}

int main()
{
    const int faces = 90;
    Mesh host = {faces, new float[faces], new float[faces]};
    for (int f = 0; f < faces; f++) { host.area[f] = 2; host.pressure[f] = f; }
    Mesh staged = host, *d_mesh;
    float *d_force, force[faces];
    gpuErrchk(cudaMalloc(&staged.area, sizeof force));
    gpuErrchk(cudaMemcpy(staged.area, host.area, sizeof force, cudaMemcpyHostToDevice));
    gpuErrchk(cudaMalloc(&d_force, sizeof force));
    gpuErrchk(cudaMalloc(&d_mesh, sizeof(Mesh)));
    gpuErrchk(cudaMemcpy(d_mesh, &staged, sizeof(Mesh), cudaMemcpyHostToDevice)); // expect: host-pointer
    load<<<3, 32>>>(d_mesh, d_force);
    gpuErrchk(cudaMemcpy(force, d_force, sizeof force, cudaMemcpyDeviceToHost));
    delete[] host.area;
    delete[] host.pressure;
    return force[89] != 178;
}
