#include <cstdio>
#include <sstream>
#include <vector>

__device__ char message[8];
__device__ int results[2];
__device__ int best;

__global__ void solve() { message[0] = results[1] = best = 'k'; }

int main()
{
    snprintf(message, sizeof message, "%d", 1); // expect: host-access
    std::istringstream("12345678").read((char *)results, sizeof results); // expect: host-access
    solve<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%s\n", message); // expect: host-access
    std::vector<int> all(results, results + 2); // expect: host-access
    all.push_back(best); // expect: host-access
    return all[1] != 'k' || all[2] != 'k';
}
