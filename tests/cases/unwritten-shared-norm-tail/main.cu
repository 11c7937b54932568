#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void sumSquares(const double *x, int n, double *result)
{
    __shared__ double part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i < n) part[t] = x[i] * x[i];
    __syncthreads();
    if (t == 0) {
        double s = 0;
        for (int k = 0; k < 256; ++k)
            s += part[k]; // expect: unwritten-shared
        atomicAdd(result, s);
    }
}

int main()
{
    std::vector<double> x(1000, 2.0);
    double *dx, *dr, r = 0;
    ck(cudaMalloc(&dx, x.size() * sizeof(double)));
    ck(cudaMalloc(&dr, sizeof r));
    ck(cudaMemcpy(dx, x.data(), x.size() * sizeof(double), cudaMemcpyHostToDevice));
    ck(cudaMemcpy(dr, &r, sizeof r, cudaMemcpyHostToDevice));
    sumSquares<<<4, 256>>>(dx, x.size(), dr);
    ck(cudaMemcpy(&r, dr, sizeof r, cudaMemcpyDeviceToHost));
    return r != 4000.0;
}
