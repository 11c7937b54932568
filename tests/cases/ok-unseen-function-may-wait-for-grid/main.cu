__global__ void shift(int *values, void (*wait)()) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int next = values[i + 1];
    wait();
    values[i] = next;
}
void run(int *values, void (*wait)()) { shift<<<2, 32>>>(values, wait); }
