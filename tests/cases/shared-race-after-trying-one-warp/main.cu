__global__ void reverse(int *out) {
    extern __shared__ int values[];
    values[threadIdx.x] = threadIdx.x;
    __syncwarp();
    out[threadIdx.x] = values[blockDim.x - 1 - threadIdx.x]; // expect: shared-race
}
void run(int *out) {
    for (int threads = 2; threads <= 128; threads *= 2) reverse<<<1, threads, threads * sizeof(int)>>>(out);
}
