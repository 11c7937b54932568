__global__ void fill(float *face, int angles, int groups, int rows, int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x, column = blockIdx.y * blockDim.y + threadIdx.y;
  int octant = blockIdx.z * blockDim.z + threadIdx.z;
  face[angles * (4 * (groups * (row + rows * (column + columns * octant))))] = octant;
}

void start(int angles, int groups, int rows, int columns) {
  if (angles < 256 || groups < 256 || rows < 256 || columns < 256)
    return;
  float *face;
  cudaMalloc(&face, sizeof(float) * angles * 4 * groups * rows * columns * 8);
  fill<<<dim3(rows / 8, columns / 8, 2), dim3(8, 8, 4)>>>(face, angles, groups, rows, columns);
}

int main() {}
