__global__ void shift(const float *now, float *next) {
  float sum = 0;
  for (int i = 0; i < 64; i++)
    if (now[i] < 2)
      sum += now[i];
  next[threadIdx.x] = sum;
}

void exchange(float *&a, float *&b) {
  float *kept = a;
  a = b;
  b = kept;
}

int main() {
  float *now, *next;
  cudaMalloc(&now, 256);
  cudaMalloc(&next, 256);
  cudaMemset(now, 0, 256);
  for (int turn = 0; turn < 1000; turn++) {
    shift<<<1, 64>>>(now, next);
    exchange(now, next);
  }
}
