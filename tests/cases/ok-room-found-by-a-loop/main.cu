__global__ void note_block(unsigned *sums) {
  if (threadIdx.x == 0)
    sums[blockIdx.x] = 1;
}

void scan(unsigned count) {
  unsigned blocks = (count + 1023) / 1024, room = blocks * 1024;
  for (unsigned base = 128; base <= 1024; base *= 2) {
    unsigned power = base;
    while (power < blocks)
      power *= base;
    if (power <= room)
      room = power;
  }
  unsigned *sums;
  cudaMalloc(&sums, room * sizeof(unsigned));
  note_block<<<blocks, 512>>>(sums);
}

void scan_volume(unsigned width, unsigned height, unsigned depth) { scan(width * height * depth + 1); }

int main() {}
