#include <string>
#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Job {
    const char *name;
    float *hostCopy;
    float *data;
    int n;
};

__global__ void halve(Job job)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < job.n && job.hostCopy != nullptr) job.data[i] *= 0.5f;
}

int main()
{
    std::string name = "halve";
    std::vector<float> v(333, 6.0f);
    Job job{name.c_str(), v.data(), nullptr, (int)v.size()};
    ck(cudaMalloc(&job.data, job.n * sizeof(float)));
    ck(cudaMemcpy(job.data, job.hostCopy, job.n * sizeof(float), cudaMemcpyHostToDevice));
    halve<<<3, 128>>>(job);
    ck(cudaMemcpy(job.hostCopy, job.data, job.n * sizeof(float), cudaMemcpyDeviceToHost));
    ck(cudaFree(job.data));
    return v[332] != 3.0f;
}
