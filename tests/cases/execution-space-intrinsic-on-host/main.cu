__global__ void count(int *out) { *out = __popc(7); }

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    count<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    return *out != __popc(7); // expect: execution-space
}
