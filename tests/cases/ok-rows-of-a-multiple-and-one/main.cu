__global__ void copy_corner(const float *mesh, int width, float *corner) {
  corner[threadIdx.x] = mesh[threadIdx.x / 16 * width + threadIdx.x % 16];
}

void take_corner(const float *heights, int width, int rows, float *corner) {
  if (rows % 24 != 1)
    return;
  float *mesh;
  cudaMalloc(&mesh, sizeof(float) * width * rows);
  cudaMemcpy(mesh, heights, sizeof(float) * width * rows, cudaMemcpyHostToDevice);
  copy_corner<<<1, 256>>>(mesh, width, corner);
}

int main() {}
