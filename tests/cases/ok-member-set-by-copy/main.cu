#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

struct Bag { int count; int *items; };

__global__ void stock(Bag *bag) { if (threadIdx.x < bag->count) bag->items[threadIdx.x] = 100 - threadIdx.x; }

int main(void) {
    Bag *d_bag;
    int *d_items, count = 24, items[24];
    HANDLE(cudaMalloc(&d_bag, sizeof *d_bag));
    HANDLE(cudaMalloc(&d_items, count * sizeof *d_items));
    HANDLE(cudaMemcpy(&d_bag->count, &count, sizeof d_bag->count, cudaMemcpyHostToDevice));
    HANDLE(cudaMemcpy(&d_bag->items, &d_items, sizeof(int *), cudaMemcpyHostToDevice));
    stock<<<1, 32>>>(d_bag);
    int *back;
    HANDLE(cudaMemcpy(&back, &d_bag->items, sizeof(back), cudaMemcpyDeviceToHost));
    HANDLE(cudaMemcpy(items, back, sizeof items, cudaMemcpyDeviceToHost));
    HANDLE(cudaFree(back));
    HANDLE(cudaFree(d_bag));
    return items[23] != 77;
}
