#include <string>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void letters(const char *text, int len, unsigned *freq)
{
    __shared__ unsigned local[128];
    local[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * 128 + threadIdx.x; i < len; i += gridDim.x * 128)
        atomicAdd(&local[i % 26 + 'a'], text[i] != ' ' ? 1u : 0u);
    unsigned mine = local[threadIdx.x]; // expect: shared-race
    atomicAdd(&freq[threadIdx.x], mine);
}

int main()
{
    std::string text(26 * 4000, 'x');
    char *d_text;
    unsigned *d_freq, freq[128];
    ck(cudaMalloc(&d_text, text.size()));
    ck(cudaMalloc(&d_freq, sizeof freq));
    ck(cudaMemset(d_freq, 0, sizeof freq));
    ck(cudaMemcpy(d_text, text.data(), text.size(), cudaMemcpyHostToDevice));
    letters<<<4, 128>>>(d_text, (int)text.size(), d_freq);
    ck(cudaMemcpy(freq, d_freq, sizeof freq, cudaMemcpyDeviceToHost));
    for (char c = 'a'; c <= 'z'; ++c)
        if (freq[(int)c] != 4000) return 1;
    return 0;
}
