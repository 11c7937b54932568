__global__ void search(const float *weights, int *place, int rows, int chunks) {
  __shared__ bool found;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) {
    __syncthreads();
    if (weights[row] == 0)
      continue;
    found = false;
    for (int chunk = 0; chunk < chunks && !found; chunk++) {
      __syncthreads();
      if (weights[chunk * blockDim.x + threadIdx.x] > 1) {
        atomicMax(&place[row], chunk);
        found = true;
      }
      __syncthreads();
    }
  }
}

void find(const float *weights, int *place) { search<<<2, 64>>>(weights, place, 8, 4); }

int main() {}
