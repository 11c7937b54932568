__device__ int counts[2];

__global__ void count() { counts[blockIdx.x] = 1; }

int main(int argc, char **) {
  if (argc != 2)
    return 1;
  count<<<2, 1>>>();
}
