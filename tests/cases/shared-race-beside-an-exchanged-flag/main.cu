__global__ void settle(int *out) {
    __shared__ int values[64], changed;
    for (int turn = 0; turn < 2; turn++) {
        values[threadIdx.x] = turn + threadIdx.x;
        atomicExch(&changed, 1);
        out[turn * 64 + threadIdx.x] = values[63 - threadIdx.x]; // expect: shared-race
        __syncthreads();
    }
}
void run(int *out) { settle<<<1, 64>>>(out); }
