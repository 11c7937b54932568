#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

struct Log {
    unsigned *entries;
    int capacity;
};

__global__ void record(unsigned *entries, int capacity) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < capacity) entries[i] = blockIdx.x;
}

static void log_init(struct Log *log, int capacity) {
    log->capacity = capacity;
    HANDLE(cudaMallocHost((void **)log->entries, capacity * sizeof(unsigned))); // expect: pointer-address
}

int main(void) {
    struct Log log = {0};
    log_init(&log, 500);
    record<<<5, 100>>>(log.entries, log.capacity);
    HANDLE(cudaDeviceSynchronize());
    int ok = log.entries[499] == 4;
    HANDLE(cudaFreeHost(log.entries));
    return !ok;
}
