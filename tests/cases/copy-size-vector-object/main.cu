#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void compound(double *balance, int n, int years)
{
    int a = blockIdx.x * blockDim.x + threadIdx.x;
    if (a >= n) return;
    for (int y = 0; y < years; ++y) balance[a] *= 1.5;
}

int main()
{
    std::vector<double> accounts(400, 100.0);
    double *gpu = nullptr;
    SAFE(cudaMalloc(&gpu, accounts.size() * sizeof(double)));
    SAFE(cudaMemcpy(gpu, accounts.data(), sizeof(accounts), cudaMemcpyHostToDevice)); // expect: copy-size
    compound<<<4, 100>>>(gpu, accounts.size(), 2);
    SAFE(cudaMemcpy(accounts.data(), gpu, accounts.size() * sizeof(double), cudaMemcpyDeviceToHost));
    SAFE(cudaFree(gpu));
    std::cout << accounts.back() << '\n';
    return accounts.back() != 225.0;
}
