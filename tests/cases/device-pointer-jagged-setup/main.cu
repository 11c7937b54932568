#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))
#define ROWS 6
#define LEN 40

__global__ void fill(int **rows) { rows[blockIdx.x][threadIdx.x] = blockIdx.x * threadIdx.x; }

int main(void) {
    int **d_rows, *keep[ROWS], last[LEN];
    HANDLE(cudaMalloc((void **)&d_rows, ROWS * sizeof(int *)));
    for (int r = 0; r < ROWS; r++) {
        int *row;
        HANDLE(cudaMalloc((void **)&row, LEN * sizeof(int)));
        keep[r] = row;
        d_rows[r] = row; // expect: device-pointer
    }
    fill<<<ROWS, LEN>>>(d_rows);
    HANDLE(cudaMemcpy(last, keep[ROWS - 1], sizeof(last), cudaMemcpyDeviceToHost));
    for (int r = 0; r < ROWS; r++) cudaFree(keep[r]);
    cudaFree(d_rows);
    return last[10] != 50;
}
