#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))
#define N 64

__global__ void forward(const float *L, const float *b, float *x) {
    __shared__ float solved[N];
    int row = threadIdx.x;
    float rhs = b[row];
    if (row == 0) solved[0] = rhs;
    for (int col = 0; col < row; col++) {
        __syncthreads(); // expect: divergent-barrier
        rhs -= L[row * N + col] * solved[col];
        if (col == row - 1) solved[row] = rhs;
    }
    x[row] = rhs + 0.5f * solved[0];
}

int main() {
    static float L[N * N], b[N], x[N];
    for (int r = 0; r < N; r++) { b[r] = 2; if (r) L[r * N + r - 1] = -1; }
    float *dL, *db, *dx;
    HANDLE(cudaMalloc(&dL, sizeof L));
    HANDLE(cudaMalloc(&db, sizeof b));
    HANDLE(cudaMalloc(&dx, sizeof x));
    HANDLE(cudaMemcpy(dL, L, sizeof L, cudaMemcpyHostToDevice));
    HANDLE(cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice));
    forward<<<1, N>>>(dL, db, dx);
    HANDLE(cudaMemcpy(x, dx, sizeof x, cudaMemcpyDeviceToHost));
    return x[N - 1] != 2 * N + 1;
}
