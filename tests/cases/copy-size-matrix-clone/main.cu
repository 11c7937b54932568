#include "matrix.cuh"

__global__ void identity(double *m) { m[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x == threadIdx.x; }

int main()
{
    Matrix<double> a(48, 48);
    identity<<<a.rows, a.cols>>>(a.p);
    Matrix<double> b = a;
    return b.get(47, 47) != 1.0;
}
