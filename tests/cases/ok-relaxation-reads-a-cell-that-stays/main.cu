__global__ void relax(unsigned *distance, unsigned count, unsigned via) {
  unsigned to = blockIdx.x * blockDim.x + threadIdx.x, from = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned detour = distance[from * count + via] + distance[via * count + to];
  if (detour < distance[from * count + to])
    distance[from * count + to] = detour;
}

void shorten(const unsigned *edges, unsigned *result) {
  unsigned *distance;
  cudaMalloc(&distance, 64 * 64 * sizeof(unsigned));
  cudaMemcpy(distance, edges, 64 * 64 * sizeof(unsigned), cudaMemcpyHostToDevice);
  for (unsigned via = 0; via < 64; via++)
    relax<<<dim3(4, 4), dim3(16, 16)>>>(distance, 64, via);
  cudaMemcpy(result, distance, 64 * 64 * sizeof(unsigned), cudaMemcpyDeviceToHost);
  cudaFree(distance);
}

int main() {}
