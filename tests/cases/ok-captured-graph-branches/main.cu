#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void set(float *v, float x) { v[threadIdx.x] = x; }
__global__ void multiply(float *a, const float *b) { a[threadIdx.x] *= b[threadIdx.x]; }

int main()
{
    float *a, *b, *h;
    cudaStream_t trunk, branch;
    cudaEvent_t fork, join;
    RT(cudaMalloc(&a, 64 * sizeof(float)));
    RT(cudaMalloc(&b, 64 * sizeof(float)));
    RT(cudaMallocHost(&h, 64 * sizeof(float)));
    RT(cudaStreamCreate(&trunk));
    RT(cudaStreamCreate(&branch));
    RT(cudaEventCreate(&fork));
    RT(cudaEventCreate(&join));
    RT(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
    RT(cudaEventRecord(fork, trunk));
    RT(cudaStreamWaitEvent(branch, fork));
    set<<<1, 64, 0, trunk>>>(a, 3.0f);
    set<<<1, 64, 0, branch>>>(b, 4.0f);
    RT(cudaEventRecord(join, branch));
    RT(cudaStreamWaitEvent(trunk, join));
    multiply<<<1, 64, 0, trunk>>>(a, b);
    RT(cudaMemcpyAsync(h, a, 64 * sizeof(float), cudaMemcpyDeviceToHost, trunk));
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    RT(cudaStreamEndCapture(trunk, &graph));
    h[63] = -1.0f;
    RT(cudaGraphInstantiate(&exec, graph));
    RT(cudaGraphLaunch(exec, trunk));
    RT(cudaStreamSynchronize(trunk));
    return h[63] != 12.0f;
}
